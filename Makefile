CARGO ?= cargo

.PHONY: header

# Copies the header that build.rs generates into the source tree.
header:
	cp "$$($(CARGO) check --lib --message-format json-render-diagnostics | sed -n 's|.*"out_dir":"\([^"]*/hfcache-[^"]*\)".*|\1|p')/hfcache.h" include/

include packaging/install.mk
