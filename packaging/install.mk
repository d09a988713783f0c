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

export CARGO CARGO_TARGET_DIR PREFIX LIBDIR INCLUDEDIR DESTDIR HUB RUST_TARGET

.PHONY: library install uninstall

library:
	@sh packaging/install.sh build

install uninstall:
	@sh packaging/install.sh $@
