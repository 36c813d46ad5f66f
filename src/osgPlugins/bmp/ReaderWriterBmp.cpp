#define STBI_ONLY_BMP
#include "osgPlugins/Stb.h"

namespace osgPlugins
{
namespace
{
class ReaderWriterBmp : public WritableImageFormat
{
public:
    ReaderWriterBmp() { supportsExtension("bmp", "Windows bitmap"); }

    const char* className() const override { return "BMP images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options*) const override
    {
        return decodeWithStb<GLubyte>(bytes, "an uncompressed Windows bitmap", 8);
    }

    std::string encode(const osg::Image& image, const Options*) const override
    {
        return encodeWithStb(stbi_write_bmp_to_func, image, 3);
    }
};
} // namespace

REGISTER_OSGPLUGIN(bmp, ReaderWriterBmp)
} // namespace osgPlugins
