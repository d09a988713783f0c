package hfcache

// #include <hfcache.h>
import "C"

// A Pin is a revision that was resolved to a commit once, so that many files come from that commit even if the ref
// moves. It never changes, and needs no closing.
type Pin struct {
	handle    *handle[*C.hfc_pin]
	repo      Repo
	requested string
	commit    string
	source    PinSource
}

func takePin(out *C.hfc_pin) *Pin {
	pin := &Pin{
		repo:      goRepo(C.hfc_pin_repo_type(out), C.hfc_pin_repo_id(out)),
		requested: C.GoString(C.hfc_pin_requested(out)),
		commit:    C.GoString(C.hfc_pin_commit(out)),
		source:    PinSource(C.hfc_pin_get_source(out)),
	}
	pin.handle = newHandle(pin, out, func(p *C.hfc_pin) { C.hfc_pin_free(p) })
	return pin
}

func (p *Pin) use(x *call) *C.hfc_pin {
	if p == nil {
		x.refuse("the pin is nil")
	}
	return p.handle.use(x, p, "pin")
}

// Pin resolves a revision once, from the cache alone. ok is false when its ref is not cached.
func (c *Cache) Pin(repo Repo, revision string) (pin *Pin, ok bool, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_pin
	x.check(C.hfc_cache_pin(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), &out, &x.cError))
	if out == nil {
		return nil, false, nil
	}
	return takePin(out), true, nil
}

// Repo returns the repo that the pin was made for.
func (p *Pin) Repo() Repo { return p.repo }

// Requested returns the ref or commit that was asked for.
func (p *Pin) Requested() string { return p.requested }

// Commit returns the commit that it resolved to.
func (p *Pin) Commit() string { return p.commit }

// Source tells where the commit came from.
func (p *Pin) Source() PinSource { return p.source }

// RevisionFor returns the revision for a call that takes no pin: the commit for the pin's own repo, and the requested
// ref or commit for any other.
func (p *Pin) RevisionFor(repo Repo) (_ string, err error) {
	var x call
	defer x.end(&err)
	return C.GoString(C.hfc_pin_revision_for(p.use(&x), repo.cType(), x.id(repo))), nil
}
