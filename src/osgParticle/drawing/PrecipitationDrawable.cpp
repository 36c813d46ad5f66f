#include <osgParticle/PrecipitationEffect>

#include "Modes.h"
#include "osg/util/WarnOnce.h"

namespace osgParticle
{
namespace
{
/// A State's own, since they change from cell to cell while other contexts draw.
struct DropUniforms : osg::Referenced
{
    explicit DropUniforms(unsigned) {}

    osg::ref_ptr<osg::Uniform> drop = new osg::Uniform("osgParticle_Drop", osg::Vec3());
    osg::ref_ptr<osg::Uniform> previous = new osg::Uniform("osgParticle_PreviousModelView", osg::Matrixf());
};

osg::Matrixf partWay(const osg::Matrix& from, const osg::Matrix& to, double share)
{
    osg::Matrixf result;
    for (int i = 0; i < 16; ++i) result.ptr()[i] = float(std::lerp(from.ptr()[i], to.ptr()[i], share));
    return result;
}

osg::ref_ptr<osg::Geometry> newDropMesh()
{
    osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    // Otherwise taking the shared arrays would dirty them, while other contexts draw from them.
    mesh->setUseVertexBufferObjects(true);
    mesh->addPrimitiveSet(new osg::DrawArrays);
    return mesh;
}
} // namespace

using PrecipitationDrawable = PrecipitationEffect::PrecipitationDrawable;

PrecipitationDrawable::PrecipitationDrawable() : _mesh(newDropMesh())
{
    _libraryType = &typeid(PrecipitationDrawable);
    setSupportsDisplayList(false);
}

PrecipitationDrawable::PrecipitationDrawable(const PrecipitationDrawable& other, const osg::CopyOp& copyop)
    : osg::Drawable(other, copyop), _requiresPreviousMatrix(other._requiresPreviousMatrix), _geometry(other._geometry),
      _drawType(other._drawType), _numberOfVertices(other._numberOfVertices), _snapshot(other._snapshot),
      _mesh(newDropMesh())
{
    _libraryType = &typeid(PrecipitationDrawable);
}

PrecipitationDrawable::~PrecipitationDrawable() = default;

void PrecipitationDrawable::newFrame() { _previousCellMatrixMap = std::exchange(_currentCellMatrixMap, {}); }

/// The geometry has the arrays that all views share. The mesh adds how many of their vertices this one draws.
const osg::Geometry& PrecipitationDrawable::updateMesh() const
{
    if (_mesh->getVertexArray() != _geometry->getVertexArray()) _mesh->setVertexArray(_geometry->getVertexArray());
    if (_mesh->getTexCoordArray(0) != _geometry->getTexCoordArray(0))
        _mesh->setTexCoordArrayList(_geometry->getTexCoordArrayList());
    auto& drops = static_cast<osg::DrawArrays&>(*_mesh->getPrimitiveSet(0));
    if (drops.getMode() == _drawType && drops.getNumIndices() == _numberOfVertices) return *_mesh;
    drops.set(_drawType, 0, GLsizei(_numberOfVertices));
    drops.dirty();
    return *_mesh;
}

void PrecipitationDrawable::drawImplementation(osg::RenderInfo& renderInfo) const
{
    osg::State& state = *renderInfo.getState();
    if (!_geometry) return;
    if (state.isNativePipelineActive() || !state.getShaderCompositionEnabled())
        return osg::warnOnce("A PrecipitationEffect is not drawn: it needs composed shaders, which are turned off.");

    const DropUniforms& uniforms = *state.get<DropUniforms>();
    state.applyShaderCompositionUniform(uniforms.drop.get());
    state.applyShaderCompositionUniform(uniforms.previous.get());
    state.Color(_snapshot.color.r(), _snapshot.color.g(), _snapshot.color.b(), 1);

    // Drops of one colour that write no depth blend to the same picture in any order.
    const DepthWritesOff colorsOnly(state);
    const osg::Matrix outer = state.getModelViewMatrix();
    const osg::Geometry& mesh = updateMesh();
    for (const auto& [cell, place] : _currentCellMatrixMap)
    {
        const auto before = _requiresPreviousMatrix ? _previousCellMatrixMap.find(cell) : _previousCellMatrixMap.end();
        const osg::Matrix& previous =
            before == _previousCellMatrixMap.end() ? place.modelview : before->second.modelview;
        uniforms.previous->set(partWay(place.modelview, previous, _snapshot.lastFrameShare));
        uniforms.drop->set(osg::Vec3(_snapshot.fallen - place.startTime, _snapshot.lastFall, _snapshot.size));
        state.applyModelViewMatrix(place.modelview);
        mesh.drawImplementation(renderInfo);
    }
    state.applyModelViewMatrix(outer);
}

void PrecipitationDrawable::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Drawable::resizeGLObjectBuffers(maxSize);
    _mesh->resizeGLObjectBuffers(maxSize);
}

void PrecipitationDrawable::releaseGLObjects(osg::State* state) const
{
    osg::Drawable::releaseGLObjects(state);
    _mesh->releaseGLObjects(state);
}
} // namespace osgParticle
