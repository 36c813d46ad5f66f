#pragma once

#include "osgPlugins/ImageFormat.h"

#include <tiffio.h>

#include <cstdarg>

namespace osgPlugins
{
/// libtiff at work on bytes in memory, with its errors turned into ImageError.
class TiffFile
{
public:
    explicit TiffFile(Bytes bytes);
    /// Opens an empty file for writing.
    TiffFile();
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return _tiff; }
    std::size_t size() const { return contents().size(); }

    /// The type must be the one that libtiff has for the tag.
    template<class T> T field(ttag_t tag, T absent = 0) const
    {
        T value = absent;
        TIFFGetFieldDefaulted(_tiff, tag, &value);
        return value;
    }

    /// Throws libtiff's first complaint unless the call went well.
    void check(bool succeeded) const;

    /// Completes a file that is being written, and returns it.
    std::string finish();

private:
    void open(const char* mode);
    Bytes contents() const;

    static tmsize_t read(thandle_t handle, void* to, tmsize_t count);
    static tmsize_t write(thandle_t handle, void* from, tmsize_t count);
    static toff_t seek(thandle_t handle, toff_t offset, int whence);
    static int noteError(TIFF*, void* handle, const char*, const char* format, va_list arguments);

    Bytes _input;
    std::vector<unsigned char> _output;
    std::size_t _place = 0;
    std::string _cause;
    TIFF* _tiff = nullptr;
};
} // namespace osgPlugins
