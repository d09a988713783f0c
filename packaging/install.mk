# Builds and installs the library. See docs/install.md.

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
HUB ?= 0

ifeq ($(filter 0 1,$(HUB)),)
$(error HUB is "$(HUB)", and must be 0 or 1)
endif

# For these targets alone: under `make test`, an exported LIBDIR would send a test's installation to the real prefix.
$(foreach name,CARGO CARGO_TARGET_DIR PREFIX LIBDIR INCLUDEDIR DESTDIR HUB RUST_TARGET, \
    $(eval library install uninstall: export $(name) := $$($(name))))

.PHONY: library install uninstall

library:
	@sh packaging/install.sh build

install uninstall:
	@sh packaging/install.sh $@
