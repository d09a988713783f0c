// A lazy list over the rows of a result.
#pragma once

#include "call.hpp"

#include <cstddef>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace hfcache {

/// A read-only list that keeps its result alive. An element is made when it is asked for, so a large result costs
/// nothing until it is read.
template <class T> class List {
    using Read = T (*)(const detail::Shared &, std::size_t);

public:
    using value_type = T;
    using size_type = std::size_t;

    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        // Const, so that `for (auto &element : list)` binds to it.
        using reference = const T;
        struct pointer {
            T value;
            const T *operator->() const noexcept { return &value; }
        };

        iterator() = default;
        reference operator*() const { return read_(owner_, index_); }
        pointer operator->() const { return {read_(owner_, index_)}; }
        iterator &operator++() noexcept {
            index_++;
            return *this;
        }
        iterator operator++(int) noexcept { return {owner_, read_, index_++}; }
        bool operator==(const iterator &other) const noexcept { return index_ == other.index_; }
        bool operator!=(const iterator &other) const noexcept { return index_ != other.index_; }

    private:
        friend List;
        iterator(detail::Shared owner, Read read, std::size_t index)
            : owner_(std::move(owner)), read_(read), index_(index) {}
        detail::Shared owner_;
        Read read_ = nullptr;
        std::size_t index_ = 0;
    };
    using const_iterator = iterator;

    List() = default;
    iterator begin() const noexcept { return {owner_, read_, first_}; }
    iterator end() const noexcept { return {owner_, read_, first_ + size()}; }
    std::size_t size() const noexcept { return owner_ ? count_ : 0; }
    bool empty() const noexcept { return size() == 0; }

    /// Throws `std::out_of_range` past the end.
    T operator[](std::size_t index) const {
        if (index >= size()) throw std::out_of_range("hfcache::List: the index is past the end");
        return read_(owner_, first_ + index);
    }

    /// A copy to sort or to change.
    std::vector<T> to_vector() const {
        std::vector<T> elements;
        elements.reserve(size());
        for (std::size_t i = 0; i < size(); i++) elements.push_back((*this)[i]);
        return elements;
    }

private:
    friend detail::Access;
    List(detail::Shared owner, Read read, std::size_t first, std::size_t count)
        : owner_(std::move(owner)), read_(read), first_(first), count_(count) {}
    detail::Shared owner_;
    Read read_ = nullptr;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

namespace detail {

template <class Handle, class Row>
Row read_row(std::size_t (*copy)(const Handle *, std::size_t, Row *, std::size_t, std::size_t), const Shared &owner,
             std::size_t index) {
    Row row{};
    copy(static_cast<const Handle *>(owner.get()), index, &row, 1, sizeof row);
    return row;
}

/// The rows that the function `copy` gives.
template <auto copy> auto list(const Shared &owner, std::size_t first, std::size_t count) {
    const auto read = +[](const Shared &from, std::size_t index) { return convert(read_row(copy, from, index), from); };
    return Access::wrap<List<decltype(read(owner, 0))>>(owner, read, first, count);
}

template <auto copy, class Handle> auto whole_list(const std::shared_ptr<Handle> &owner) {
    return list<copy>(owner, 0, copy(owner.get(), 0, nullptr, 0, 0));
}

template <class Copy> auto one_row(Copy copy, const void *handle) { return convert(raw_row(copy, handle), Shared{}); }

template <class Handle, class Row>
auto optional_row(std::size_t (*copy)(const Handle *, Row *, std::size_t), const void *handle) {
    Row row{};
    const bool is_there = copy(static_cast<const Handle *>(handle), &row, sizeof row);
    return is_there ? std::optional(convert(row, Shared{})) : std::nullopt;
}

template <class Handle> std::shared_ptr<Handle> share(Owned<Handle> handle) { return handle; }

} // namespace detail

} // namespace hfcache
