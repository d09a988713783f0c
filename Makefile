CARGO ?= cargo
CARGO_TARGET_DIR ?= target

.PHONY: demo check test lint bench stress header
.NOTPARALLEL:

# Stores, shares, resolves and scans from C, in a temporary cache. It also builds build/scan, which lists your own.
demo: library
	@mkdir -p build
	@for name in demo scan; do \
	    $(CC) -std=c99 -Wall -Wextra -Iinclude examples/c/$$name.c -o build/$$name \
	        $(CARGO_TARGET_DIR)/dist/libhfcache.a $$(cat $(CARGO_TARGET_DIR)/dist/system-libraries) || exit; \
	done
	@cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && build/demo "$$cache"

# The quick loop: the Rust tests and the linter.
check:
	MAKEFLAGS= scripts/check

# A test whose toolchain is missing says so, and fails when CI is set. `scripts/toolchain` installs them all.
test:
	@scripts/toolchain python || echo "The Python client could not be installed, so its tests cannot run."
	MAKEFLAGS= $(CARGO) test --locked
	@for script in tests/*.sh; do echo "== $$script"; MAKEFLAGS= $$script || exit; done

lint:
	MAKEFLAGS= scripts/lint

# PARTS="scan lookup" runs only those. PEER=1 adds the hf-hub crate, which takes long to build.
bench: library
	MAKEFLAGS= scripts/bench $(PARTS)

stress:
	MAKEFLAGS= scripts/stress

# Rewrites the C header and the bindings' constants from src/ffi.
header:
	MAKEFLAGS= scripts/generate

include packaging/install.mk
