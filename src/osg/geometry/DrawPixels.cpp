#include <osg/DrawPixels>

#include <osg/State>
#include <osg/TexEnv>
#include <osg/TexMat>
#include <osg/Texture2D>

#include <list>

namespace osg
{
namespace
{

/// Applies an attribute of texture unit 0 for its own lifetime, since the next leaf may not apply its state again.
class TemporaryTextureAttribute
{
public:
    TemporaryTextureAttribute(State& state, const StateAttribute& attribute)
        : _state(state), _previous(state.getLastAppliedTextureAttribute(0, attribute.getType()))
    {
        state.applyTextureAttribute(0, &attribute);
        if (!_previous) _previous = state.getGlobalDefaultTextureAttribute(0, attribute.getType());
    }
    ~TemporaryTextureAttribute() { _state.applyTextureAttribute(0, _previous); }
    TemporaryTextureAttribute(const TemporaryTextureAttribute&) = delete;
    TemporaryTextureAttribute& operator=(const TemporaryTextureAttribute&) = delete;

private:
    State& _state;
    const StateAttribute* _previous;
};

/// Draws a fan of four corners in eye coordinates, coloured by the texture alone.
void drawTexturedQuad(State& state, const StateAttribute& texture, const Vec3* corners, const Vec2* coordinates)
{
    static const ref_ptr<TexEnv> modulate = new TexEnv;
    static const ref_ptr<TexMat> identity = new TexMat;
    const TemporaryTextureAttribute attributes[] = {{state, texture}, {state, *modulate}, {state, *identity}};
    const State::ApplyModeProxy unlit(state, GL_LIGHTING, false), twoSided(state, GL_CULL_FACE, false);
    const State::ApplyTextureModeProxy textured(state, 0, GL_TEXTURE_2D, true);
    std::list<State::ApplyTextureModeProxy> turnedOff;
    for (GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_RECTANGLE, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP})
        turnedOff.emplace_back(state, 0, mode, false);

    const Matrix modelView = state.getModelViewMatrix();
    state.applyModelViewMatrix(Matrix::identity());
    state.disableAllVertexArrays();
    state.Color(1, 1, 1, 1);
    state.setVertexPointer(3, GL_FLOAT, 0, corners);
    state.setTexCoordPointer(0, 2, GL_FLOAT, 0, coordinates);
    state.glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    state.applyModelViewMatrix(modelView);
}

} // namespace

struct DrawPixels::Area
{
    unsigned x, y, width, height;
};

DrawPixels::DrawPixels() { setSupportsDisplayList(false); }

DrawPixels::DrawPixels(const DrawPixels& other, const CopyOp& copyop)
    : Drawable(other, copyop), _position(other._position), _useSubImage(other._useSubImage), _offsetX(other._offsetX),
      _offsetY(other._offsetY), _width(other._width), _height(other._height)
{
    setImage(copyop(other._image.get()));
}

DrawPixels::~DrawPixels() = default;

void DrawPixels::setPosition(const Vec3& position)
{
    _position = position;
    dirtyBound();
}

void DrawPixels::setImage(Image* image)
{
    _image = image;
    auto* texture = new Texture2D(image);
    texture->setFilter(Texture::MIN_FILTER, Texture::NEAREST);
    texture->setFilter(Texture::MAG_FILTER, Texture::NEAREST);
    texture->setResizeNonPowerOfTwoHint(false);
    _texture = texture;
    dirtyBound();
}

void DrawPixels::setUseSubImage(bool useSubImage)
{
    _useSubImage = useSubImage;
    dirtyBound();
}

void DrawPixels::setSubImageDimensions(unsigned int offsetX, unsigned int offsetY, unsigned int width,
                                       unsigned int height)
{
    std::tie(_offsetX, _offsetY, _width, _height) = std::tie(offsetX, offsetY, width, height);
    setUseSubImage(true);
}

void DrawPixels::getSubImageDimensions(unsigned int& offsetX, unsigned int& offsetY, unsigned int& width,
                                       unsigned int& height) const
{
    std::tie(offsetX, offsetY, width, height) = std::tie(_offsetX, _offsetY, _width, _height);
}

DrawPixels::Area DrawPixels::area() const
{
    if (!_image || !_image->data()) return {};
    const unsigned columns = _image->s(), rows = _image->t();
    if (!_useSubImage) return {0, 0, columns, rows};
    const unsigned x = std::min(_offsetX, columns), y = std::min(_offsetY, rows);
    return {x, y, std::min(_width, columns - x), std::min(_height, rows - y)};
}

BoundingBox DrawPixels::computeBoundingBox() const
{
    const Area shown = area();
    const Vec3 reach = Vec3(1, 1, 1) * std::hypot(float(shown.width), float(shown.height));
    return {_position - reach, _position + reach};
}

void DrawPixels::drawImplementation(RenderInfo& renderInfo) const
{
    const Area shown = area();
    if (shown.width == 0 || shown.height == 0) return;
    State& state = *renderInfo.getState();
    if (state.get<GLExtensions>()->isCompatibilityProfile && !_image->isCompressed())
        drawNatively(state, shown);
    else if (_texture && state.getCurrentViewport())
        drawAsQuad(state, shown);
}

void DrawPixels::drawNatively(State& state, const Area& area) const
{
    state.unbindPixelBufferObject();
    glRasterPos3fv(_position.ptr());
    glPixelStorei(GL_UNPACK_ALIGNMENT, GLint(_image->getPacking()));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, _image->getRowLength() ? _image->getRowLength() : _image->s());
    glDrawPixels(GLsizei(area.width), GLsizei(area.height), _image->getPixelFormat(), _image->getDataType(),
                 _image->data(area.x, area.y));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void DrawPixels::drawAsQuad(State& state, const Area& area) const
{
    const Vec4d clip = Vec4d(_position, 1) * state.getModelViewMatrix() * state.getProjectionMatrix();
    if (!(std::max({std::abs(clip.x()), std::abs(clip.y()), std::abs(clip.z())}) <= clip.w())) return;

    const Viewport& viewport = *state.getCurrentViewport();
    const Vec3d origin = Vec3d(clip.x(), clip.y(), clip.z()) / clip.w();
    const Matrix toEye = Matrix::inverse(state.getProjectionMatrix());
    Vec3 corners[4];
    Vec2 coordinates[4];
    for (unsigned i = 0; i < 4; ++i)
    {
        const double right = i == 1 || i == 2 ? area.width : 0, up = i >= 2 ? area.height : 0;
        corners[i] = (origin + Vec3d(2 * right / viewport.width(), 2 * up / viewport.height(), 0)) * toEye;
        coordinates[i] = Vec2d((area.x + right) / _image->s(), (area.y + up) / _image->t());
    }
    drawTexturedQuad(state, *_texture, corners, coordinates);
}

void DrawPixels::resizeGLObjectBuffers(unsigned int maxSize)
{
    Drawable::resizeGLObjectBuffers(maxSize);
    osg::resizeGLObjectBuffers(_texture, maxSize);
}

void DrawPixels::releaseGLObjects(State* state) const
{
    Drawable::releaseGLObjects(state);
    osg::releaseGLObjects(_texture, state);
}

} // namespace osg
