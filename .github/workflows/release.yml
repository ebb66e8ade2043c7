# On a tag such as v0.3.0: publishes the site to GitHub Pages, and attaches the commands, the wheels and the site to a
# release. Started by hand, it builds everything and publishes only the site.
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
  # Every build carries the site's address, so that its links lead there.
  address:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.base_url }}/
    steps:
      - id: pages
        uses: actions/configure-pages@v6

  site:
    needs: address
    runs-on: ubuntu-latest
    env:
      CORELIFE_PUBLISHED_SITE: ${{ needs.address.outputs.site }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update --no-self-update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked mdbook --version '^0.5'
      - run: cargo run --locked --package corelife-site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web
      - run: cd target && zip -qr ../corelife-site.zip web
      - uses: actions/upload-artifact@v7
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
        uses: actions/deploy-pages@v5

  # On Linux, maturin builds against glibc 2.28, which RHEL 8 has, and refuses a program that needs more.
  programs:
    needs: address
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
    env:
      CORELIFE_PUBLISHED_SITE: ${{ needs.address.outputs.site }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup set auto-self-update disable

      - name: Build the wheel, which serves every Python from 3.11
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          docker-options: -e CORELIFE_PUBLISHED_SITE
          args: --release --manifest-path arena/python/Cargo.toml --out wheels
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c "import corelife; print(corelife.battle(corelife.built_ins()[:2], seed=1))"
          corelife battle gardener dwarf --seed 1

      - name: Build the command, inside a wheel of its own
        uses: PyO3/maturin-action@v1
        env:
          # So that it starts without the Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          docker-options: -e CORELIFE_PUBLISHED_SITE
          args: --release --locked --bindings bin --out command
      - name: Try the command, and pack it with its licence
        env:
          NAME: corelife-${{ matrix.target }}
        run: |
          mkdir "$NAME" packed
          python -m zipfile --extract command/*.whl unpacked
          install unpacked/*.data/scripts/corelife* "$NAME"
          "$NAME/corelife" share gardener dwarf | grep -F "$CORELIFE_PUBLISHED_SITE#battle."
          cp LICENSE README.md CHANGELOG.md "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar czf "packed/$NAME.tar.gz" "$NAME"
          fi
          cp wheels/*.whl packed
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: packed/*

  # It attaches the files of every artifact called release-*.
  release:
    if: github.ref_type == 'tag'
    needs: [site, programs]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
