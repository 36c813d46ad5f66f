#include <osgViewer/config/WoWVxDisplay>

#include "Warping.h"

#include <osg/Program>

#include <tuple>

namespace osgViewer
{
namespace
{

constexpr const char* disparitySource = R"(
uniform sampler2D depths;
uniform float zd, vz, m, c;
void main()
{
    float z = texture2D(depths, gl_TexCoord[0].st).r;
    gl_FragColor = vec4(vec3((m * (1.0 - vz / (z - zd + vz)) + c) / 255.0), 1.0);
}
)";

/// Six bytes and their CRC-32, which is taken highest bit first, with no inversion. Zeros fill the rest.
std::vector<std::uint8_t> wowHeader(std::uint8_t content, std::uint8_t factor, std::uint8_t offset)
{
    std::vector<std::uint8_t> bytes{0xF1, content, factor, offset, 0, 0};
    std::uint32_t check = 0;
    for (const std::uint8_t byte : bytes)
    {
        check ^= std::uint32_t(byte) << 24;
        for (int bit = 0; bit < 8; ++bit) check = check << 1 ^ (check >> 31) * 0x04C11DB7u;
    }
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(std::uint8_t(check >> shift));
    bytes.resize(32);
    return bytes;
}

osg::Geometry* panel(float x, float y, float width, float height, osg::Texture* texture)
{
    osg::Geometry* quad = osg::createTexturedQuadGeometry({x, y, 0}, {width, 0, 0}, {0, height, 0});
    if (!texture) return quad;
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    quad->getOrCreateStateSet()->setTextureAttribute(0, texture, osg::StateAttribute::PROTECTED);
    return quad;
}

/// Each bit is the blue of an even pixel of the top row.
osg::Geometry* headerPanel(const std::vector<std::uint8_t>& header, int screenHeight)
{
    const int width = int(header.size()) * 16;
    const osg::ref_ptr<osg::Image> bits = new osg::Image;
    bits->allocateImage(width, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    for (int x = 0; x < width; ++x) *bits->data(x) = x % 2 == 0 && header[x / 16] & 0x80 >> x / 2 % 8 ? 255 : 0;

    auto* texture = new osg::Texture2D(bits.get());
    texture->setResizeNonPowerOfTwoHint(false);
    osg::Geometry* row = panel(0, float(screenHeight - 1), float(width), 1, texture);
    row->getStateSet()->setAttribute(new osg::ColorMask(false, false, true, false));
    row->getStateSet()->setRenderBinDetails(1, "RenderBin");
    return row;
}

void showAsDisparity(osg::StateSet& state, const WoWVxDisplay& display)
{
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, disparitySource));
    state.setAttribute(program);
    state.addUniform(new osg::Uniform("depths", 0));
    state.addUniform(new osg::Uniform("zd", display.getDisparityZD()));
    state.addUniform(new osg::Uniform("vz", display.getDisparityVZ()));
    state.addUniform(new osg::Uniform("m", display.getDisparityM()));
    state.addUniform(new osg::Uniform("c", display.getDisparityC()));
}

} // namespace

WoWVxDisplay::WoWVxDisplay(unsigned int type, unsigned int screenNum)
    : WoWVxDisplay(screenNum, 0x02, 0x40, 0x80, 0, 0, 0, 0)
{
    type == 42 ? WoWVx42() : WoWVx20();
}

WoWVxDisplay::WoWVxDisplay(unsigned int screenNum, unsigned char content, unsigned char factor, unsigned char offset,
                           float zd, float vz, float m, float c)
    : _screenNum(screenNum), _wow_content(content), _wow_factor(factor), _wow_offset(offset), _wow_disparity_Zd(zd),
      _wow_disparity_vz(vz), _wow_disparity_M(m), _wow_disparity_C(c)
{}

WoWVxDisplay::WoWVxDisplay(const WoWVxDisplay& other, const osg::CopyOp& copyop)
    : ViewConfig(other, copyop), _screenNum(other._screenNum), _wow_content(other._wow_content),
      _wow_factor(other._wow_factor), _wow_offset(other._wow_offset), _wow_disparity_Zd(other._wow_disparity_Zd),
      _wow_disparity_vz(other._wow_disparity_vz), _wow_disparity_M(other._wow_disparity_M),
      _wow_disparity_C(other._wow_disparity_C)
{}

void WoWVxDisplay::WoWVx20()
{
    std::tie(_wow_disparity_Zd, _wow_disparity_vz, _wow_disparity_M, _wow_disparity_C) =
        std::tuple(0.459813f, 6.180772f, -1586.34f, 127.5f);
}

void WoWVxDisplay::WoWVx42()
{
    std::tie(_wow_disparity_Zd, _wow_disparity_vz, _wow_disparity_M, _wow_disparity_C) =
        std::tuple(0.467481f, 7.655192f, -1960.37f, 127.5f);
}

void WoWVxDisplay::configure(View& view) const
{
    const osg::ref_ptr<osg::GraphicsContext> context = openWholeScreen(getActiveDisplaySetting(view), _screenNum);
    if (!context) return;
    const int width = context->getTraits()->width, height = context->getTraits()->height;
    osg::Texture* colors = view.createDistortionTexture(width, height);
    osg::Texture* depths = view.createDistortionTexture(width, height);
    depths->setInternalFormat(GL_DEPTH_COMPONENT24);
    addTextureSlave(view, context.get(), width, height, colors).attach(osg::Camera::DEPTH_BUFFER, depths);

    const float half = float(width) / 2;
    osg::Geometry* disparities = panel(half, 0, half, float(height), depths);
    showAsDisparity(*disparities->getStateSet(), *this);
    auto* panels = new osg::Geode;
    panels->addDrawable(panel(0, 0, half, float(height), nullptr));
    panels->addDrawable(disparities);
    panels->addDrawable(headerPanel(wowHeader(_wow_content, _wow_factor, _wow_offset), height));
    addMeshSlave(view, context.get(), {0, 0, width, height}, panels, colors);
}

void View::setUpViewForWoWVxDisplay(unsigned int screenNum, unsigned char content, unsigned char factor,
                                    unsigned char offset, float zd, float vz, float m, float c)
{
    apply(new WoWVxDisplay(screenNum, content, factor, offset, zd, vz, m, c));
}

} // namespace osgViewer
