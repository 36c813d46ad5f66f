#include "TiffFile.h"

namespace osgPlugins
{
TiffFile::TiffFile(Bytes bytes) : _input(bytes) { open("rm"); }
TiffFile::TiffFile() { open("w"); }
TiffFile::~TiffFile() { TIFFClose(_tiff); }

void TiffFile::open(const char* mode)
{
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, noteError, this);
    // Its warnings are of tags that it does not know and such, which do not change the pixels.
    TIFFOpenOptionsSetWarningHandlerExtR(
        options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, 1 << 30);
    _tiff = TIFFClientOpenExt(
        "TIFF", mode, this, read, write, seek, [](thandle_t) { return 0; },
        [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->size(); }, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    check(_tiff != nullptr);
    _cause.clear();
}

void TiffFile::check(bool succeeded) const
{
    if (!succeeded) throw ImageError(_cause.empty() ? "the file is damaged" : _cause);
}

std::string TiffFile::finish()
{
    check(TIFFFlush(_tiff));
    return {_output.begin(), _output.end()};
}

Bytes TiffFile::contents() const { return _input.empty() ? Bytes(_output) : _input; }

tmsize_t TiffFile::read(thandle_t handle, void* to, tmsize_t count)
{
    auto& file = *static_cast<TiffFile*>(handle);
    const Bytes rest = file.contents().subspan(std::min(file._place, file.size()));
    const std::size_t taken = std::min<std::size_t>(count, rest.size());
    std::copy_n(rest.begin(), taken, static_cast<unsigned char*>(to));
    file._place += taken;
    return static_cast<tmsize_t>(taken);
}

tmsize_t TiffFile::write(thandle_t handle, void* from, tmsize_t count)
{
    auto& file = *static_cast<TiffFile*>(handle);
    file._output.resize(std::max(file._output.size(), file._place + count));
    std::copy_n(static_cast<const unsigned char*>(from), count, file._output.data() + file._place);
    file._place += count;
    return count;
}

toff_t TiffFile::seek(thandle_t handle, toff_t offset, int whence)
{
    auto& file = *static_cast<TiffFile*>(handle);
    return file._place = offset + (whence == SEEK_CUR ? file._place : whence == SEEK_END ? file.size() : 0);
}

int TiffFile::noteError(TIFF*, void* handle, const char*, const char* format, va_list arguments)
{
    char text[256];
    std::vsnprintf(text, sizeof text, format, arguments);
    std::string& cause = static_cast<TiffFile*>(handle)->_cause;
    if (cause.empty()) cause = text;
    return 1;
}
} // namespace osgPlugins
