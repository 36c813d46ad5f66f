// The boxes and the cross that a draw mode adds to text.
#include "Drawing.h"

namespace osgText
{
void TextBase::setupDecoration()
{
    if (!(_drawMode & ~TEXT)) return;

    // Points 0 to 7 are the corners of the box, numbered as BoundingBox does. The rest are the ends of the cross.
    const osg::ref_ptr<osg::Vec3Array> points = new osg::Vec3Array;
    for (unsigned int i = 0; i < 8; ++i) points->push_back(_textBB.valid() ? _textBBWithMargin.corner(i) : osg::Vec3());
    for (const osg::Vec3& axis : {osg::X_AXIS, osg::Y_AXIS})
        for (const float side : {-0.5f, 0.5f}) points->push_back(_offset + axis * (side * _characterHeight));

    const auto restart = [&](unsigned int slot, GLenum mode) -> std::vector<GLuint>& {
        getOrCreateMesh(slot)->setVertexArray(points.get());
        return restartIndices(*_meshes[slot], mode).asVector();
    };
    restart(FILLED_BOX_MESH, GL_TRIANGLES).assign({0, 1, 2, 2, 1, 3});

    std::vector<GLuint>& lines = restart(LINES_MESH, GL_LINES);
    if (_drawMode & ALIGNMENT) lines.assign({8, 9, 10, 11});
    if (!(_drawMode & BOUNDINGBOX) || !_textBB.valid()) return;
    const unsigned int corners = _textBB.zMin() < _textBB.zMax() ? 8 : 4;
    for (unsigned int corner = 0; corner < corners; ++corner)
        for (unsigned int axis = 1; axis < corners; axis *= 2)
            if (!(corner & axis)) lines.insert(lines.end(), {corner, corner | axis});
}

void TextBase::drawDecoration(osg::RenderInfo& renderInfo, const osg::Vec4& colorMultiplier) const
{
    if (!(_drawMode & ~TEXT) || _meshes.size() <= LINES_MESH || !_meshes[LINES_MESH]) return;
    if (_drawMode & FILLEDBOUNDINGBOX)
    {
        setCurrentColor(*renderInfo.getState(), _textBBColor, colorMultiplier);
        _meshes[FILLED_BOX_MESH]->drawImplementation(renderInfo);
    }
    if (_drawMode & (BOUNDINGBOX | ALIGNMENT))
    {
        setCurrentColor(*renderInfo.getState(), colorMultiplier);
        _meshes[LINES_MESH]->drawImplementation(renderInfo);
    }
}
} // namespace osgText
