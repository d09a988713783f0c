CARGO ?= cargo
CARGO_TARGET_DIR ?= target
DIST ?= dist

.PHONY: demo check test lint bench stress header dist dist-tools test-dist test-reproducible test-platform
.NOTPARALLEL:

# Pulls a small real model from C, finds it offline and lists it, in a temporary cache. With no network it stores and
# shares a file instead. It also builds build/scan, which lists your own cache.
demo:
	MAKEFLAGS= $(CARGO) build --locked --lib
	@mkdir -p build
	@for name in demo share scan; do \
	    $(CC) -std=c99 -Wall -Wextra -Iinclude examples/c/$$name.c -o build/$$name \
	        -L"$(CARGO_TARGET_DIR)/debug" -Wl,-rpath,"$$(cd "$(CARGO_TARGET_DIR)/debug" && pwd)" -lhfcache || exit; \
	done
	@cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && trap 'exit 130' INT && \
	    { build/demo "$$cache" || { [ $$? = 3 ] && build/share "$$cache"; }; }

# The quick loop: the Rust tests and the linter.
check:
	MAKEFLAGS= scripts/check

# A test whose toolchain is missing says so, and fails when CI is set. `scripts/toolchain` installs them all.
test:
	@scripts/toolchain python || echo "The Python client could not be installed, so its tests cannot run."
	MAKEFLAGS= CARGO="$(CARGO)" scripts/test

lint:
	MAKEFLAGS= scripts/lint

# PARTS="scan lookup" runs only those. PEER=1 adds the hf-hub crate, which takes long to build.
# RELEASE=folder measures an unpacked release archive in place of a build.
bench: $(if $(RELEASE),,library)
	MAKEFLAGS= scripts/bench $(PARTS)

stress:
	MAKEFLAGS= scripts/stress

# Rewrites the C header and the bindings' constants from src/ffi.
header:
	MAKEFLAGS= scripts/generate

# Leaves the release files in DIST. TARGETS is `all` or Rust's names; by default this machine's. See docs/release.md.
dist:
	@scripts/toolchain release
	MAKEFLAGS= scripts/dist "$(DIST)" $(TARGETS)

# All that `make dist TARGETS=all` and its tests need on Debian. It needs root and micromamba.
dist-tools:
	scripts/toolchain system emulators conda cross trixie release

# Uses the files in DIST as their users would. TARGETS picks among the archives; by default all that are there.
test-dist:
	MAKEFLAGS= tests/dist.sh "$(DIST)" $(TARGETS)

# Builds the release again from nothing, in another folder, and compares it with DIST.
test-reproducible:
	MAKEFLAGS= tests/dist/reproducible.sh "$(DIST)" $(TARGETS)

# The Rust tests that need no other toolchain, for macOS and Windows.
test-platform:
	MAKEFLAGS= $(CARGO) test --locked --lib --test core --test cli --test platform

include packaging/install.mk
