#pragma once

#include <osg/State>
#include <osgText/TextBase>

namespace osgText
{
inline void setCurrentColor(osg::State& state, const osg::Vec4& color, const osg::Vec4& multiplier = {1, 1, 1, 1})
{
    const osg::Vec4 product = osg::componentMultiply(color, multiplier);
    state.Color(product.r(), product.g(), product.b(), product.a());
}

/// Gives the indices that a mesh of the text draws, emptied and ready to be filled.
inline osg::DrawElementsUInt& restartIndices(osg::Geometry& mesh, GLenum mode)
{
    if (mesh.getNumPrimitiveSets() == 0) mesh.addPrimitiveSet(new osg::DrawElementsUInt(mode));
    auto& indices = static_cast<osg::DrawElementsUInt&>(*mesh.getPrimitiveSet(0));
    indices.clear();
    indices.dirty();
    return indices;
}

inline void showTriangles(const osg::PrimitiveSet* triangles, osg::PrimitiveFunctor& functor)
{
    if (triangles && triangles->getNumIndices() > 0) triangles->accept(functor);
}

/// While it lives, drawing is in the coordinates of the text's layout.
class LayoutCoordinates
{
public:
    LayoutCoordinates(const TextBase& text, osg::State& state) : _state(state), _outer(state.getModelViewMatrix())
    {
        if (text.getAutoRotateToScreen() || text.getCharacterSizeMode() != TextBase::OBJECT_COORDS)
            text.computeMatrix(_inner, &state);
        else
            _inner = text.getMatrix();
        _inner.postMult(_outer);
        _state.applyModelViewMatrix(_inner);
    }
    ~LayoutCoordinates() { _state.applyModelViewMatrix(_outer); }
    LayoutCoordinates(const LayoutCoordinates&) = delete;
    LayoutCoordinates& operator=(const LayoutCoordinates&) = delete;

    /// Moves what is drawn next. Shifts do not add up.
    void shift(const osg::Vec2& offset) const
    {
        osg::Matrix shifted = _inner;
        shifted.preMultTranslate(osg::Vec3(offset, 0));
        _state.applyModelViewMatrix(shifted);
    }

private:
    osg::State& _state;
    const osg::Matrix _outer;
    osg::Matrix _inner;
};
} // namespace osgText
