export PATH := $(CURDIR)/.tools/bin:$(PATH)
# Or cargo would look for make's job server.
unexport MAKEFLAGS
PORT ?= 8080
BENCHES ?= engine programs profiling schedulers grading compile race page

.PHONY: serve dist test test-native test-install bench bench-compile bench-schedulers lint format

# Builds the app, serves it, and rebuilds it on every change.
serve:
	@scripts/setup site
	trunk serve --release --offline --port $(PORT)

dist:
	@scripts/setup site
	trunk build --release --offline

test-native:
	@scripts/setup compare
	cargo test --locked

# The site's build ends on one core, so the native tests take the other.
test:
	@scripts/setup site browser
	$(MAKE) --jobs 2 dist test-native
	npx playwright test --config tests/browser

test-install:
	scripts/try-install

FIRST_RELEASE := target/first-release

# The benchmarks of the engine, of compiling and of the page run beside it.
$(FIRST_RELEASE)/Cargo.toml:
	mkdir -p $(FIRST_RELEASE)
	git archive 89f7b6d | tar --extract --directory $(FIRST_RELEASE)

$(FIRST_RELEASE)/dist/index.html: | $(FIRST_RELEASE)/Cargo.toml
	$(MAKE) --directory $(FIRST_RELEASE) dist

$(FIRST_RELEASE)/target/release/warpscope: | $(FIRST_RELEASE)/Cargo.toml
	cd $(FIRST_RELEASE) && cargo build --locked --release

bench-compile: $(FIRST_RELEASE)/target/release/warpscope
	cargo build --locked --release
	node benches/compile.js

bench-schedulers:
	cargo build --locked --release
	node benches/schedulers.js

# A benchmark fails when it misses a target, and the others still run.
bench: dist $(FIRST_RELEASE)/dist/index.html $(FIRST_RELEASE)/target/release/warpscope
	@scripts/setup browser
	cargo build --locked
	cargo build --locked --release
	cargo bench --locked --features bench --bench recording
	status=0; for name in $(BENCHES); do node benches/$$name.js || status=1; done; exit $$status

lint:
	@scripts/setup lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	@# The site's own profile, so that its macros and build scripts are compiled only once.
	cargo clippy --locked --profile web --all-features --target wasm32-unknown-unknown -- -D warnings
	npx prettier --check --log-level warn .
	npx tsc --project src/ui/js
	npx eslint
	ruff check --no-cache tests
	shellcheck scripts/setup scripts/try-* .ci/run

format:
	@scripts/setup lint
	cargo fmt
	npx prettier --write --log-level warn .
