name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: publish-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache@v5
        with:
          path: .tools
          key: tools-${{ hashFiles('scripts/setup', 'Cargo.lock') }}
      # The lints are those of the one Rust version that Cargo.toml names.
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile default
          rustup default "$version"
      - run: .ci/run
      - run: make test-install
        if: github.ref_type == 'tag'
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  site:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  command:
    needs: test
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # Linked statically, so that it also runs in an autograder's older image.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      FILE: warpscope-${{ matrix.target }}${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - run: cp "target/$TARGET/release/warpscope${{ matrix.ending }}" "$FILE"
      - run: scripts/try-command "$PWD/$FILE"
      - uses: actions/upload-artifact@v6
        with:
          name: command-${{ matrix.target }}
          path: ${{ env.FILE }}

  release:
    needs: command
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: command-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes warpscope-*
        env:
          GH_TOKEN: ${{ github.token }}
