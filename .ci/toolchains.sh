# shellcheck shell=bash
# Other Rust compilers for the checks, from conda-forge. To be sourced.

windows=x86_64-pc-windows-msvc

# Installs packages into a cache folder called $1, unless that is done, and prints the path of their rustc.
conda_rustc() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bento/$1
  shift
  if [ ! -e "$prefix/installed" ]; then
    command -v micromamba >/dev/null || { echo "this check needs micromamba on PATH" >&2; return 1; }
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/installed"
  fi
  echo "$prefix/bin/rustc"
}

# Prints a rustc that has the standard library for $windows.
windows_rustc() {
  if [ -d "$(rustc --print target-libdir --target $windows)" ]; then
    echo rustc
  else
    conda_rustc rust-windows rust=1.95 "rust-std-$windows=1.95"
  fi
}
