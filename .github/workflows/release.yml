# On a tag such as v0.2.0: publishes the site to GitHub Pages, and attaches the commands, the wheels and the site to a
# release.
# Started by hand, it builds everything and publishes only the site.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked mdbook --version '^0.5'
      - run: cargo run --locked --package corelife-site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - run: cd target && zip -qr ../corelife-site.zip web
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: corelife-site.zip

  pages:
    needs: site
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, so that the command also runs with an older C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --package corelife --target "$TARGET"
      - name: Pack the command with its licence
        run: |
          name=corelife-$TARGET
          mkdir "$name" packed
          cp LICENSE README.md CHANGELOG.md "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/corelife.exe" "$name"
            7z a "packed/$name.zip" "$name"
          else
            cp "target/$TARGET/release/corelife" "$name"
            tar czf "packed/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: packed/*

  # One wheel for each system serves every Python from 3.11.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --manifest-path arena/python/Cargo.toml --out wheels
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c "import corelife; print(corelife.battle(corelife.built_ins()[:2], seed=1))"
          corelife battle gardener dwarf --seed 1
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.target }}
          path: wheels/*.whl

  # It attaches the files of every artifact called release-*.
  release:
    if: github.ref_type == 'tag'
    needs: [site, command, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
