export PATH := $(CURDIR)/.tools/bin:$(PATH)
PORT ?= 8080
# Found by name, since rustfmt cannot follow the macro that lists the lessons.
RUST_FILES = $(shell find benches build site src tests -name '*.rs')

.PHONY: serve dist test bench lint format

# Builds the app, serves it, and rebuilds it on every change.
serve:
	@scripts/setup site
	scripts/for-size trunk serve --release --offline --port $(PORT)

dist:
	@scripts/setup site
	scripts/for-size trunk build --release --offline

test: dist
	@scripts/setup browser
	cargo test --locked
	npx playwright test

bench: dist
	@scripts/setup browser
	cargo build --locked
	cargo bench --locked --features bench --bench recording
	node benches/engine.mjs
	node benches/race.mjs
	node benches/frames.mjs

lint:
	@scripts/setup lint browser
	rustfmt --check --edition 2024 $(RUST_FILES)
	cargo clippy --locked --workspace --all-targets -- -D warnings
	@# The site's own profile, so that its macros and build scripts are compiled only once.
	scripts/for-size cargo clippy --locked --profile web --all-features --target wasm32-unknown-unknown -- -D warnings
	npx eslint
	ruff check --no-cache tests
	shellcheck scripts/* .ci/run

format:
	rustfmt --edition 2024 $(RUST_FILES)
