#include "ProgramStore.h"

#include "osg/util/Text.h"

#include <osg/os_utils>

#include <cstring>
#include <fstream>
#include <mutex>
#include <random>
#include <sstream>

namespace osg::glsl
{
namespace
{
namespace fs = std::filesystem;

constexpr const char* storedExtension = ".osgprogram";

/// A file is this, the recipe, and the binary. Drivers trust a binary, so it is checked before they see it.
struct StoredHeader
{
    std::uint64_t format, checksum;
};

std::uint64_t checksumOf(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

fs::path storeFolder(const std::string& setting)
{
    if (text::equalIgnoringCase(setting, "off")) return {};
    if (!setting.empty()) return setting;
    if (const fs::path caches = getEnvVar("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "osg-composed";
    const fs::path home = getEnvVar("HOME");
    return home.is_absolute() ? home / ".cache" / "osg-composed" : fs::path();
}

/// Each update of a driver leaves a whole set of files that nothing will ask for again.
void removeUnusedPrograms(const fs::path& folder)
{
    const auto limit = fs::file_time_type::clock::now() - std::chrono::days(30);
    std::error_code error, ignored;
    for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator(); file.increment(error))
        if (file->path().extension() == storedExtension && file->last_write_time(ignored) < limit)
            fs::remove(file->path(), ignored);
}
} // namespace

ProgramStore::ProgramStore(const GLExtensions& gl, const std::string& setting, const std::string& recipe)
    : _gl(gl), _recipe(recipe)
{
    GLint formats = 0;
    if (gl.isGetProgramBinarySupported) glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    const fs::path folder = storeFolder(setting);
    if (formats == 0 || folder.empty()) return;
    for (const GLenum name : {GL_VENDOR, GL_RENDERER, GL_VERSION})
        _recipe.append(reinterpret_cast<const char*>(glGetString(name))) += '\n';
    _file = folder / (std::to_string(checksumOf(_recipe)) + storedExtension);
}

bool ProgramStore::load(GLuint program) const
{
    if (!isEnabled()) return false;
    std::ostringstream read;
    read << std::ifstream(_file, std::ios::binary).rdbuf();
    std::string_view bytes = read.view();
    StoredHeader header{};
    if (bytes.size() <= sizeof header + _recipe.size()) return false;
    std::memcpy(&header, bytes.data(), sizeof header);
    bytes.remove_prefix(sizeof header);
    if (!bytes.starts_with(_recipe)) return false;
    bytes.remove_prefix(_recipe.size());
    if (header.checksum != (checksumOf(bytes) ^ header.format)) return false;

    _gl.glProgramBinary(program, GLenum(header.format), bytes.data(), GLsizei(bytes.size()));
    GLint linked = GL_FALSE;
    _gl.glGetProgramiv(program, GL_LINK_STATUS, &linked);
    std::error_code ignored;
    fs::last_write_time(_file, fs::file_time_type::clock::now(), ignored);
    return linked == GL_TRUE;
}

void ProgramStore::save(GLuint program) const
{
    GLint size = 0;
    if (isEnabled()) _gl.glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &size);
    if (size <= 0) return;
    std::string binary(size, '\0');
    GLenum format = 0;
    _gl.glGetProgramBinary(program, size, &size, &format, binary.data());
    binary.resize(size);
    const StoredHeader header{format, checksumOf(binary) ^ format};

    std::error_code error;
    fs::create_directories(_file.parent_path(), error);
    static std::once_flag tidied;
    std::call_once(tidied, removeUnusedPrograms, _file.parent_path());

    // Another process may be reading the file, or writing it too.
    fs::path draft = _file;
    draft.replace_extension(std::to_string(std::random_device()()) + storedExtension);
    std::ofstream(draft, std::ios::binary).write(reinterpret_cast<const char*>(&header), sizeof header)
        << _recipe << binary;
    fs::rename(draft, _file, error);
}
} // namespace osg::glsl
