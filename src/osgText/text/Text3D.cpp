#include <osgText/Text3D>

#include "Drawing.h"
#include "Layout.h"

namespace osgText
{
namespace
{
void appendIndices(osg::DrawElementsUInt& all, const osg::Geometry::PrimitiveSetList& part, unsigned int firstVertex)
{
    for (const osg::ref_ptr<osg::PrimitiveSet>& triangles : part)
        for (unsigned int i = 0; i < triangles->getNumIndices(); ++i) all.push_back(firstVertex + triangles->index(i));
}
} // namespace

Text3D::Text3D() { _libraryType = &typeid(Text3D); }

Text3D::Text3D(const Text3D& other, const osg::CopyOp& copyop)
    : TextBase(other, copyop), _renderMode(other._renderMode), _wallStateSet(copyop(other._wallStateSet.get())),
      _backStateSet(copyop(other._backStateSet.get()))
{
    _libraryType = &typeid(Text3D);
    Text3D::computeGlyphRepresentation();
}

Text3D::~Text3D() = default;

float Text3D::getCharacterDepth() const { return _characterHeight * (_style ? _style->getThicknessRatio() : 0.1f); }

void Text3D::setCharacterDepth(float depth)
{
    if (_characterHeight != 0) getOrCreateStyle()->setThicknessRatio(depth / _characterHeight);
    update();
}

// The StateSet nearest to a drawable is applied without being pushed. Unless that is the text's own, applying that of
// the walls in its place would lose a parent's.
void Text3D::setWallStateSet(osg::StateSet* stateSet)
{
    if (stateSet) getOrCreateStateSet();
    _wallStateSet = stateSet;
}

void Text3D::setBackStateSet(osg::StateSet* stateSet)
{
    if (stateSet) getOrCreateStateSet();
    _backStateSet = stateSet;
}

osg::StateSet* Text3D::getOrCreateWallStateSet()
{
    if (!_wallStateSet) setWallStateSet(new osg::StateSet);
    return _wallStateSet.get();
}

osg::StateSet* Text3D::getOrCreateBackStateSet()
{
    if (!_backStateSet) setBackStateSet(new osg::StateSet);
    return _backStateSet.get();
}

void Text3D::computeGlyphRepresentation()
{
    TextLayout layout;
    if (Font* font = _text.empty() ? nullptr : getActiveFont())
        layout = layOut(*this, *font, [&](unsigned int charcode) { return font->getGlyph3D(_fontSize, charcode); });

    unsigned int slot = FIRST_FREE_MESH;
    const auto restartPart = [&](osg::Geometry::PrimitiveSetList& list) -> osg::DrawElementsUInt& {
        osg::Geometry& mesh = *getOrCreateMesh(slot++);
        mesh.setVertexArray(_coords.get());
        mesh.setNormalArray(_normals.get());
        osg::DrawElementsUInt& triangles = restartIndices(mesh, GL_TRIANGLES);
        list.assign(1, &triangles);
        return triangles;
    };
    osg::DrawElementsUInt& front = restartPart(_frontPrimitiveSetList);
    osg::DrawElementsUInt& walls = restartPart(_wallPrimitiveSetList);
    osg::DrawElementsUInt& back = restartPart(_backPrimitiveSetList);
    _coords->clear();
    _normals->clear();

    const osg::Vec3 scale(emSizeOf(*this), _characterHeight);
    for (const PlacedGlyph& placed : layout.glyphs)
    {
        auto& glyph = static_cast<Glyph3D&>(*placed.glyph);
        GlyphGeometry& solid = *glyph.getGlyphGeometry(_style.get());
        const auto first = static_cast<unsigned int>(_coords->size());
        appendIndices(front, solid.getFrontPrimitiveSetList(), first);
        appendIndices(walls, solid.getWallPrimitiveSetList(), first);
        appendIndices(back, solid.getBackPrimitiveSetList(), first);

        // Outlines are drawn from the pen of horizontal writing.
        const osg::Vec3 origin(placed.corner - osg::componentMultiply(glyph.getHorizontalBearing(), emSizeOf(*this)),
                               0);
        for (const osg::Vec3& vertex : *solid.getVertexArray())
            addCoord(origin + osg::componentMultiply(vertex, scale));
        for (osg::Vec3 normal : *solid.getNormalArray())
        {
            normal.x() *= getCharacterAspectRatio();
            normal.normalize();
            _normals->push_back(normal);
        }
    }
    _coords->dirty();
    _normals->dirty();

    _textBB = layout.box;
    if (_textBB.valid()) _textBB.expandBy(_textBB.xMin(), _textBB.yMin(), -getCharacterDepth());
    _lineCount = layout.lineCount;
    computePositions();
}

void Text3D::drawImplementation(osg::RenderInfo& renderInfo) const
{
    osg::State& state = *renderInfo.getState();
    const LayoutCoordinates coordinates(*this, state);
    if (_drawMode & ~TEXT)
    {
        const osg::State::ApplyModeProxy unlit(state, GL_LIGHTING, false);
        drawDecoration(renderInfo, {1, 1, 1, 1});
    }
    if (!(_drawMode & TEXT) || _coords->empty()) return;

    const osg::StateSet* own = getStateSet();
    const osg::StateSet* wall = _wallStateSet ? _wallStateSet.get() : own;
    const osg::StateSet* applied = own;
    unsigned int slot = FIRST_FREE_MESH;
    for (const osg::StateSet* wanted : {own, wall, _backStateSet ? _backStateSet.get() : own})
    {
        if (wanted != applied) state.apply(applied = wanted);
        // Sizing for the screen scales the normals.
        if (_characterSizeMode != OBJECT_COORDS) state.applyMode(GL_NORMALIZE, true);
        setCurrentColor(state, _color);
        _meshes[slot++]->drawImplementation(renderInfo);
    }
    if (applied != own) state.apply(own);
}

void Text3D::accept(ConstAttributeFunctor& functor) const
{
    if (_coords->empty()) return;
    functor.apply(VERTICES, _coords->size(), &_coords->front());
    functor.apply(NORMALS, _normals->size(), &_normals->front());
}

void Text3D::accept(osg::PrimitiveFunctor& functor) const
{
    if (_coords->empty()) return;
    const std::vector<osg::Vec3> placed = getPlacedCoords();
    functor.setVertexArray(placed.size(), placed.data());
    for (const auto* part : {&_frontPrimitiveSetList, &_wallPrimitiveSetList, &_backPrimitiveSetList})
        for (const osg::ref_ptr<osg::PrimitiveSet>& triangles : *part) showTriangles(triangles.get(), functor);
}

void Text3D::resizeGLObjectBuffers(unsigned int maxSize)
{
    TextBase::resizeGLObjectBuffers(maxSize);
    osg::resizeGLObjectBuffers(_wallStateSet, maxSize);
    osg::resizeGLObjectBuffers(_backStateSet, maxSize);
}

void Text3D::releaseGLObjects(osg::State* state) const
{
    TextBase::releaseGLObjects(state);
    osg::releaseGLObjects(_wallStateSet, state);
    osg::releaseGLObjects(_backStateSet, state);
}
} // namespace osgText
