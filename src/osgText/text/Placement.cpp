// Where laid-out text goes: its matrix and its bounds.
#include "Layout.h"
#include "osg/context/ParallelWork.h"

#include <osg/State>
#include <osg/Viewport>

#include <mutex>

namespace osgText
{
namespace
{
/// How many pixels a unit along the eye's x and y axes covers, at a point in eye coordinates.
osg::Vec2d pixelsPerEyeUnit(const osg::State& state, const osg::Vec3d& eyePoint)
{
    const osg::Viewport* viewport = state.getCurrentViewport();
    if (!viewport) return {1, 1};
    const osg::Matrix toWindow = state.getProjectionMatrix() * viewport->computeWindowMatrix();
    const auto pixelsAlong = [&](const osg::Vec3d& axis) {
        const double pixels = ((eyePoint + axis) * toWindow - eyePoint * toWindow).length();
        return pixels > 0 && std::isfinite(pixels) ? pixels : 1.0;
    };
    return {pixelsAlong(osg::X_AXIS), pixelsAlong(osg::Y_AXIS)};
}

osg::Vec3d scaleForScreen(const TextBase& text, const osg::State& state)
{
    if (text.getCharacterSizeMode() == TextBase::OBJECT_COORDS) return {1, 1, 1};

    const osg::Vec2d pixels = pixelsPerEyeUnit(state, osg::Vec3d(text.getPosition()) * state.getModelViewMatrix());
    // On the screen the em square is square, whatever the aspect ratio.
    if (text.getCharacterSizeMode() == TextBase::SCREEN_COORDS)
        return {text.getCharacterAspectRatio() / pixels.x(), 1 / pixels.y(), 1 / pixels.x()};
    const double shrink = std::min(1.0, text.getFontHeight() / std::abs(text.getCharacterHeight() * pixels.y()));
    return {shrink, shrink, shrink};
}
} // namespace

osg::Matrix TextBase::matrixFor(const osg::State* state) const
{
    osg::Matrix matrix = osg::Matrix::translate(-_offset);
    if (_glyphNormalized) matrix.postMultScale(osg::Vec3(emSizeOf(*this), _characterHeight));
    if (state) matrix.postMultScale(scaleForScreen(*this, *state));
    matrix.postMultRotate(_rotation);
    if (state && _autoRotateToScreen)
    {
        osg::Matrix toEye = state->getModelViewMatrix(), fromEye;
        toEye.setTrans(0, 0, 0);
        if (fromEye.invert(toEye)) matrix.postMult(fromEye);
    }
    matrix.postMultTranslate(_position);
    return matrix;
}

bool TextBase::computeMatrix(osg::Matrix& matrix, osg::State* state) const
{
    matrix = matrixFor(state);
    const std::lock_guard lock(_matrixMutex);
    if (matrix == _matrix) return true;
    _matrix = matrix;
    osg::StaleBounds::dirty(*const_cast<TextBase*>(this));
    return true;
}

void TextBase::computePositions()
{
    computePositionsImplementation();
    setupDecoration();
    osg::Matrix matrix;
    computeMatrix(matrix);
    dirtyBound();
}

void TextBase::computePositionsImplementation()
{
    _normal = _rotation * osg::Vec3(0, 0, 1);
    _textBBWithMargin = _textBB;
    _offset.set(0, 0, 0);
    if (!_textBB.valid()) return;

    const osg::Vec3 size = _textBB._max - _textBB._min;
    _offset.x() = _textBB.xMin() + size.x() * horizontalShare(_alignment);
    if (_alignment < LEFT_BASE_LINE)
        _offset.set(_offset.x(), _textBB.yMax() - size.y() * verticalShare(_alignment), _textBB.zMin());
    else if (_alignment >= LEFT_BOTTOM_BASE_LINE && _lineCount > 0)
        _offset.y() = -_characterHeight * (1 + _lineSpacing) * static_cast<float>(_lineCount - 1);

    if (!(_drawMode & (BOUNDINGBOX | FILLEDBOUNDINGBOX))) return;
    _textBBWithMargin._min -= osg::Vec3(_textBBMargin, _textBBMargin, 0);
    _textBBWithMargin._max += osg::Vec3(_textBBMargin, _textBBMargin, 0);
}

osg::BoundingBox TextBase::computeBoundingBox() const
{
    const std::lock_guard lock(_matrixMutex);
    osg::BoundingBox box;
    for (unsigned int i = 0; i < 8 && _textBBWithMargin.valid(); ++i)
        box.expandBy(_textBBWithMargin.corner(i) * _matrix);
    return box;
}

std::vector<osg::Vec3> TextBase::getPlacedCoords() const
{
    const std::lock_guard lock(_matrixMutex);
    std::vector<osg::Vec3> placed(_coords->begin(), _coords->end());
    for (osg::Vec3& coord : placed) coord = coord * _matrix;
    return placed;
}
} // namespace osgText
