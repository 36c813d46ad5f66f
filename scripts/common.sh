# Set-up that the scripts share. Source it; it leaves the shell in the root of the tree.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_dir=${OSG_BUILD_DIR:-build}

build_packages=(
    g++ cmake ninja-build ccache pkgconf
    libgl-dev libegl-dev libgl1-mesa-dri libegl-mesa0 libglx-mesa0 libglu1-mesa-dev libglfw3-dev libxrandr-dev
    zlib1g-dev libpng-dev libjpeg-dev libpugixml-dev libmeshoptimizer-dev
    libstb-dev libgif-dev libtiff-dev libminizip-dev libassimp-dev nlohmann-json3-dev
    glslang-dev libspirv-cross-c-shared-dev spirv-tools
    libfreetype-dev libfontconfig-dev fonts-dejavu-core
    libgtest-dev libgmock-dev libbenchmark-dev glslang-tools xvfb xauth locales
)

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. The build needs its equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure [CMAKE_OPTION...]
configure() {
    install_packages "${build_packages[@]}"
    cmake -S . -B "$build_dir" -G Ninja "$@"
}

# build [TARGET...]
build() {
    ninja -C "$build_dir" -j "$(nproc)" "$@"
}
