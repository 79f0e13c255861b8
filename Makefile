# Everything uses the release profile, because each profile builds HiGHS again.
export PATH := $(PATH):$(HOME)/.cargo/bin
FLAGS := --release --locked
PURE_RUST := --no-default-features --features cli
# For our own crate alone, so that nothing else is built again.
OURS := --config profile.release.package.bincube
CHECKED := $(OURS).overflow-checks=true $(OURS).debug-assertions=true $(OURS).opt-level=2
BUILD_WHEEL := PATH="$(CURDIR)/target/python/bin:$(PATH)" maturin build --release --interpreter python3
# zig links against an older glibc than this machine's, and builds HiGHS again to do so.
OLD_GLIBC := $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux_2_28)
# The lesson's first scripts are older than eslint and tsc here, and are exempt. Every other is checked.
EXEMPT := $(patsubst %,src/teach/lesson/page/%.js,cube data grid main matrix tree)
SCRIPTS := $(filter-out $(EXEMPT),$(shell find src -name '*.js'))
WITH_BACKEND := solve:: count:: compare:: explain:: optimise:: repair:: markings:: public_api::
DRIVER := tests/program/browser/drive.cjs

# Where rustup has no WebAssembly target, scripts/setup puts a Rust that has one into target/wasm-rust.
WASM_CARGO := PATH="$(CURDIR)/target/wasm-rust/bin:$(PATH)" CARGO_TARGET_DIR=target/wasm cargo
# These crates are optimised for size there, which keeps the page small enough to mail.
SMALL := $(foreach crate,bincube minijinja regex-syntax microlp,--config 'profile.release.package.$(crate).opt-level="s"')
WASM := $(FLAGS) $(SMALL) --package bincube-web --target wasm32-unknown-unknown
# Likewise for Windows and macOS.
SYSTEMS_CARGO := PATH="$(CURDIR)/target/systems-rust/bin:$(PATH)" CARGO_TARGET_DIR=target/systems cargo

.PHONY: run build test test-programs wheel wheel-notices web test-pure-rust test-python lint check-api check-install check-systems check-workflows bench bench-build bench-corpora bench-covers bench-fifteen bench-generate bench-genres bench-learned bench-markings bench-optimise bench-python bench-setting bench-twenty-four bench-web examples

run: build
	@cargo run $(FLAGS) --quiet -- solve --variant hyper fixtures/hyper.txt

build:
	@scripts/setup build
	cargo build $(FLAGS)

# zig names its headers by relative paths if they lie below the current folder, and bindgen then can't find them.
wheel: wheel-notices
	@scripts/setup build python $(if $(OLD_GLIBC),zig)
	rm -rf target/wheels
	cd python && $(BUILD_WHEEL) $(OLD_GLIBC) --manifest-path Cargo.toml --out ../target/wheels

wheel-notices:
	@scripts/setup python
	python3 scripts/notices.py wheel LICENSE-NOTICES.txt

web:
	@scripts/setup web
	python3 scripts/notices.py page target/web/NOTICES.txt
	$(WASM_CARGO) build $(WASM)
	cargo run --locked --package bincube-web --example bundle -- target/wasm/wasm32-unknown-unknown/release/bincube_web.wasm target/highs-js/node_modules/highs target/web/bincube.html

test-programs:
	cargo test $(FLAGS) $(CHECKED) --all-targets --no-run

# The corpus tests are ignored unless BINCUBE_CORPORA names the folder that holds data/.
test:
	@scripts/setup build test web
	@# Each build alone would leave a core idle for much of its time.
	@$(MAKE) --no-print-directory -j2 web test-programs
	cargo test $(FLAGS) $(CHECKED) --no-fail-fast --all-targets -- $(if $(BINCUBE_CORPORA),--include-ignored)
	cargo test $(FLAGS) $(CHECKED) --doc

# The commands that use a backend. They spend their time in microlp, so our own crate is left unoptimised.
test-pure-rust:
	@scripts/setup test
	cargo test $(FLAGS) $(OURS).opt-level=0 $(PURE_RUST) --no-fail-fast --test program -- $(WITH_BACKEND)

# This wheel holds the library that `make test` compiled. Its checks slow it, so it has a folder of its own.
test-python: wheel-notices
	@scripts/setup build python
	rm -rf target/checked-wheel
	$(BUILD_WHEEL) $(CHECKED) --out target/checked-wheel
	scripts/check-wheel

lint:
	@scripts/setup build lint python web
	cargo fmt --all --check
	rustfmt --check --edition 2024 benches/peers/*.rs fuzz/*.rs
	cargo clippy $(FLAGS) --workspace --exclude bincube-web --all-targets -- -D warnings
	cargo clippy $(FLAGS) --all-targets $(PURE_RUST) -- -D warnings
	cargo clippy $(FLAGS) --no-default-features -- -D warnings
	cargo clippy --locked --package bincube-web --example bundle -- -D warnings
	$(WASM_CARGO) clippy $(WASM) -- -D warnings
	NODE_PATH=target/js/node_modules target/js/node_modules/.bin/eslint --config scripts/eslint.config.cjs $(SCRIPTS) scripts web/page $(DRIVER)
	target/js/node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target es2022 $(SCRIPTS)
	target/js/node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 --module es2022 --moduleResolution bundler \
		--baseUrl target/highs-js/node_modules web/page/*.js
	target/js/node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 --module node16 \
		--baseUrl target/browser/node_modules --typeRoots target/browser/node_modules/@types $(DRIVER)
	target/python/bin/ruff check --no-cache benches python scripts
	target/python/bin/ruff format --no-cache --check benches python scripts
	target/python/bin/mypy --strict --cache-dir target/python/mypy benches python/bincube scripts

# RELEASE names another commit to compare with.
check-api:
	@scripts/setup build
	scripts/check-api $(or $(RELEASE),ea84f66)

check-install:
	@scripts/setup build
	scripts/check-install $(CHECKED)
	@# The last install left its own program here, which has no HiGHS.
	rm -f target/release/bincube

# HiGHS is left out, because its C++ needs each system's own compiler.
check-systems:
	@scripts/setup systems
	$(SYSTEMS_CARGO) clippy --locked $(PURE_RUST) --target x86_64-pc-windows-msvc --target aarch64-apple-darwin -- -D warnings

check-workflows:
	@scripts/setup workflows
	PATH="$(CURDIR)/target/actionlint/bin:$(PATH)" actionlint

# PARTS picks some of: ilp dlx steps growth cp-sat default proofs.
bench: build
	@scripts/setup bench
	python3 benches/solvers.py $(PARTS)

bench-build:
	@scripts/setup build
	python3 benches/first_build.py

bench-corpora: build
	@scripts/setup bench
	python3 benches/corpora.py
	python3 benches/lessons.py

bench-covers: build
	python3 benches/covers.py

bench-fifteen: build
	@scripts/setup bench
	python3 benches/fifteen.py
	cargo bench --locked --bench ranking

bench-generate: build
	@scripts/setup bench
	python3 benches/generate.py

# PARTS picks some of: default beside_puzzlekit.
bench-genres: build
	@scripts/setup bench
	python3 benches/genres.py $(PARTS)

bench-learned: build
	@scripts/setup bench
	python3 benches/learned.py

# PARTS picks some of: verdicts iss_text sums candidates.
bench-markings: build
	python3 benches/markings.py $(PARTS)

bench-optimise: build
	@scripts/setup bench
	python3 benches/optimise.py

bench-python: build wheel
	target/python/bin/pip install --quiet --force-reinstall --no-deps target/wheels/*.whl
	target/python/bin/python benches/python.py

# PARTS picks some of: markings beside_tatham rating.
bench-setting: build
	@scripts/setup bench
	python3 benches/setting.py $(PARTS)

# PARTS picks some of: exact curve.
bench-twenty-four: build
	@scripts/setup bench
	python3 benches/twenty_four.py $(PARTS)

bench-web: build web
	@scripts/setup test python
	target/python/bin/python benches/workbench.py

# Rewrites the pictures in the docs, and the exported models that the tests compare with.
examples: build
	target/release/bincube solve fixtures/killer.txt --format svg -o docs/killer.svg
	target/release/bincube solve fixtures/genres/kakuro.txt --format svg -o docs/genres/kakuro.svg
	target/release/bincube solve fixtures/genres/star-battle.txt --format svg -o docs/genres/star-battle.svg
	target/release/bincube solve fixtures/genres/queens.txt --variant queens --format svg -o docs/genres/queens.svg
	target/release/bincube solve fixtures/genres/binairo.txt --format svg -o docs/genres/binairo.svg
	target/release/bincube solve fixtures/genres/nonogram.txt --format svg -o docs/genres/nonogram.svg
	target/release/bincube solve fixtures/genres/hitori.txt --format svg -o docs/genres/hitori.svg
	target/release/bincube solve fixtures/genres/slitherlink.txt --format svg -o docs/genres/slitherlink.svg
	target/release/bincube model fixtures/four.txt -o models/four.lp
	target/release/bincube model fixtures/four.txt --format mps -o models/four.mps
	target/release/bincube model fixtures/hyper.txt --variant hyper -o models/hyper.lp
	target/release/bincube model fixtures/tutorial.txt --formulation reduced -o models/tutorial-reduced.lp
