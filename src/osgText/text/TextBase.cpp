// The properties of text. Placement.cpp has its matrix and bounds.
#include <osgText/TextBase>

#include <osg/Notify>

namespace osgText
{
namespace
{
/// False if the property has that value already, and so nothing needs laying out again.
template<typename T> bool change(T& property, const T& value)
{
    if (property == value) return false;
    property = value;
    return true;
}
} // namespace

TextBase::TextBase()
    : _coords(new osg::Vec3Array(osg::Array::BIND_PER_VERTEX)),
      _normals(new osg::Vec3Array(osg::Array::BIND_PER_VERTEX)),
      _colorCoords(new osg::Vec4Array(osg::Array::BIND_PER_VERTEX)),
      _texcoords(new osg::Vec2Array(osg::Array::BIND_PER_VERTEX))
{
    setSupportsDisplayList(false);
}

TextBase::TextBase(const TextBase& other, const osg::CopyOp& copyop)
    : Drawable(other, copyop), _text(other._text), _color(other._color), _font(other._font),
      _style(static_cast<Style*>(copyop(other._style.get()))), _fontSize(other._fontSize),
      _characterHeight(other._characterHeight), _characterSizeMode(other._characterSizeMode),
      _maximumWidth(other._maximumWidth), _maximumHeight(other._maximumHeight), _lineSpacing(other._lineSpacing),
      _kerningType(other._kerningType), _layout(other._layout), _position(other._position),
      _alignment(other._alignment), _axisAlignment(other._axisAlignment), _rotation(other._rotation),
      _autoRotateToScreen(other._autoRotateToScreen), _glyphNormalized(other._glyphNormalized),
      _drawMode(other._drawMode), _textBBMargin(other._textBBMargin), _textBBColor(other._textBBColor),
      _coords(new osg::Vec3Array(osg::Array::BIND_PER_VERTEX)),
      _normals(new osg::Vec3Array(osg::Array::BIND_PER_VERTEX)),
      _colorCoords(new osg::Vec4Array(osg::Array::BIND_PER_VERTEX)),
      _texcoords(new osg::Vec2Array(osg::Array::BIND_PER_VERTEX))
{}

TextBase::~TextBase() = default;

bool TextBase::isSameKindAs(const osg::Object* other) const { return dynamic_cast<const TextBase*>(other) != nullptr; }

void TextBase::setText(const std::string& bytes) { setText(String(bytes)); }

void TextBase::setText(const std::string& bytes, String::Encoding encoding) { setText(String(bytes, encoding)); }

void TextBase::setText(const wchar_t* text) { setText(String(text)); }

void TextBase::setText(const String& text)
{
    if (change(_text, text)) update();
}

void TextBase::setFont(Font* font) { setFont(osg::ref_ptr<Font>(font)); }

void TextBase::setFont(const std::string& fileName) { setFont(readRefFontFile(fileName)); }

void TextBase::setFont(osg::ref_ptr<Font> font)
{
    if (!change(_font, font)) return;
    assignStateSet();
    update();
}

Font* TextBase::getActiveFont()
{
    if (_font) return _font.get();
    if (!_fontFallback) _fontFallback = Font::getDefaultFont();
    return _fontFallback.get();
}

void TextBase::setFontResolution(unsigned int width, unsigned int height)
{
    if (!change(_fontSize, FontResolution(width, height))) return;
    assignStateSet();
    update();
}

void TextBase::setStyle(Style* style)
{
    _style = style;
    update();
}

Style* TextBase::getOrCreateStyle()
{
    if (_style) return _style.get();
    _style = new Style;
    // Solid text keeps the depth that it had with no style.
    _style->setThicknessRatio(0.1f);
    return _style.get();
}

void TextBase::setCharacterSize(float height)
{
    if (change(_characterHeight, height)) update();
}

void TextBase::setCharacterSize(float height, float aspectRatio)
{
    if (aspectRatio == 0 || !std::isfinite(aspectRatio))
        OSG_WARN << className() << " \"" << getName() << "\" cannot have the aspect ratio " << aspectRatio << std::endl;
    else if (aspectRatio != getCharacterAspectRatio())
        getOrCreateStyle()->setWidthRatio(aspectRatio);
    _characterHeight = height;
    update();
}

void TextBase::setCharacterSizeMode(CharacterSizeMode mode)
{
    if (change(_characterSizeMode, mode)) computePositions();
}

void TextBase::setMaximumWidth(float width)
{
    if (change(_maximumWidth, width)) update();
}

void TextBase::setMaximumHeight(float height)
{
    if (change(_maximumHeight, height)) update();
}

void TextBase::setLineSpacing(float spacing)
{
    if (change(_lineSpacing, spacing)) update();
}

void TextBase::setKerningType(KerningType type)
{
    if (change(_kerningType, type)) update();
}

void TextBase::setLayout(Layout layout)
{
    if (change(_layout, layout)) update();
}

void TextBase::setAlignment(AlignmentType alignment)
{
    if (change(_alignment, alignment)) update();
}

void TextBase::setPosition(const osg::Vec3& position)
{
    if (change(_position, position)) computePositions();
}

void TextBase::setAxisAlignment(AxisAlignment axis)
{
    _axisAlignment = axis;
    if (axis == USER_DEFINED_ROTATION) return;

    const osg::Quat upright(osg::PI_2, osg::X_AXIS);
    switch (axis)
    {
    case REVERSED_XY_PLANE: _rotation = osg::Quat(osg::PI, osg::Y_AXIS); break;
    case XZ_PLANE: _rotation = upright; break;
    case REVERSED_XZ_PLANE: _rotation = upright * osg::Quat(osg::PI, osg::Z_AXIS); break;
    case YZ_PLANE: _rotation = upright * osg::Quat(osg::PI_2, osg::Z_AXIS); break;
    case REVERSED_YZ_PLANE: _rotation = upright * osg::Quat(-osg::PI_2, osg::Z_AXIS); break;
    default: _rotation = osg::Quat();
    }
    _autoRotateToScreen = axis == SCREEN;
    computePositions();
}

void TextBase::setRotation(const osg::Quat& rotation)
{
    if (change(_rotation, rotation)) computePositions();
}

void TextBase::setAutoRotateToScreen(bool rotate)
{
    if (change(_autoRotateToScreen, rotate)) computePositions();
}

void TextBase::setDrawMode(unsigned int mode)
{
    if (change(_drawMode, mode)) computePositions();
}

void TextBase::setBoundingBoxMargin(float margin)
{
    if (change(_textBBMargin, margin)) computePositions();
}

void TextBase::assignStateSet()
{
    if (osg::StateSet* stateSet = createStateSet()) setStateSet(stateSet);
}

unsigned int TextBase::addCoord(const osg::Vec3& coord)
{
    _coords->push_back(coord);
    return static_cast<unsigned int>(_coords->size() - 1);
}

osg::Geometry* TextBase::getOrCreateMesh(unsigned int slot)
{
    if (slot >= _meshes.size()) _meshes.resize(slot + 1);
    osg::ref_ptr<osg::Geometry>& mesh = _meshes[slot];
    if (mesh) return mesh.get();
    mesh = new osg::Geometry;
    mesh->setUseDisplayList(false);
    mesh->setUseVertexBufferObjects(true);
    return mesh.get();
}

void TextBase::compileGLObjects(osg::RenderInfo& renderInfo) const
{
    for (const osg::ref_ptr<osg::Geometry>& mesh : _meshes)
        if (mesh) mesh->compileGLObjects(renderInfo);
}

void TextBase::resizeGLObjectBuffers(unsigned int maxSize)
{
    Drawable::resizeGLObjectBuffers(maxSize);
    for (const osg::ref_ptr<osg::Geometry>& mesh : _meshes) osg::resizeGLObjectBuffers(mesh, maxSize);
    osg::resizeGLObjectBuffers(_font, maxSize);
    osg::resizeGLObjectBuffers(_fontFallback, maxSize);
}

void TextBase::releaseGLObjects(osg::State* state) const
{
    Drawable::releaseGLObjects(state);
    for (const osg::ref_ptr<osg::Geometry>& mesh : _meshes) osg::releaseGLObjects(mesh, state);
    osg::releaseGLObjects(_font, state);
    osg::releaseGLObjects(_fontFallback, state);
}
} // namespace osgText
