#include <osgParticle/ParticleSystem>

#include "Passes.h"

namespace osgParticle
{
std::vector<osg::Array*> ParticleSystem::ArrayData::arrays() const
{
    std::vector<osg::Array*> all{vertices.get(), normals.get(), colors.get(), texcoords2.get(), texcoords3.get()};
    std::erase(all, nullptr);
    return all;
}

void ParticleSystem::ArrayData::makeCommonArrays()
{
    vertices = new osg::Vec3Array;
    colors = new osg::Vec4Array;
    vertexBufferObject = new osg::VertexBufferObject;
    vertexBufferObject->setUsage(GL_STREAM_DRAW);
    for (osg::Array* array : arrays())
    {
        array->setBinding(osg::Array::BIND_PER_VERTEX);
        array->setBufferObject(vertexBufferObject.get());
    }
}

void ParticleSystem::ArrayData::init()
{
    *this = {};
    texcoords2 = new osg::Vec2Array;
    makeCommonArrays();
}

void ParticleSystem::ArrayData::init3()
{
    *this = {};
    normals = new osg::Vec3Array;
    texcoords3 = new osg::Vec3Array;
    makeCommonArrays();
}

void ParticleSystem::ArrayData::reserve(unsigned int numVertices)
{
    for (osg::Array* array : arrays()) array->reserveArray(numVertices);
}

void ParticleSystem::ArrayData::resize(unsigned int numVertices)
{
    for (osg::Array* array : arrays()) array->resizeArray(numVertices);
}

void ParticleSystem::ArrayData::clear()
{
    resize(0);
    primitives.clear();
}

void ParticleSystem::ArrayData::dirty()
{
    for (osg::Array* array : arrays()) array->dirty();
}

void ParticleSystem::ArrayData::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (_mesh) _mesh->resizeGLObjectBuffers(maxSize);
}

void ParticleSystem::ArrayData::releaseGLObjects(osg::State* state)
{
    if (_mesh) _mesh->releaseGLObjects(state);
}

void ParticleSystem::ArrayData::dispatchArrays(osg::State& state)
{
    _state = &state;
    if (!_mesh) _mesh = new osg::Geometry;
    if (_mesh->getVertexArray() != vertices) _mesh->setVertexArray(vertices.get());
    if (_mesh->getNormalArray() != normals) _mesh->setNormalArray(normals.get());
    if (_mesh->getColorArray() != colors) _mesh->setColorArray(colors.get());
    osg::Array* texCoords = texcoords3 ? static_cast<osg::Array*>(texcoords3.get()) : texcoords2.get();
    for (const unsigned unit : {0u, texturedUnit(state)})
        if (_mesh->getTexCoordArray(unit) != texCoords) _mesh->setTexCoordArray(unit, texCoords);
}

void ParticleSystem::ArrayData::dispatchPrimitives()
{
    if (!_state) return;
    const auto count = unsigned(primitives.size());
    while (_mesh->getNumPrimitiveSets() < count) _mesh->addPrimitiveSet(new osg::DrawArrays);
    if (const unsigned spare = _mesh->getNumPrimitiveSets() - count) _mesh->removePrimitiveSet(count, spare);

    GLint first = 0;
    for (unsigned i = 0; i < count; ++i)
    {
        auto& run = static_cast<osg::DrawArrays&>(*_mesh->getPrimitiveSet(i));
        run.set(primitives[i].first, first, GLsizei(primitives[i].second));
        run.dirty();
        first += run.getCount();
    }
    osg::RenderInfo renderInfo(_state, nullptr);
    _mesh->drawImplementation(renderInfo);
}

ParticleSystem::ArrayData& ParticleSystem::restartArrays(const osg::State& state, bool forProgram) const
{
    ArrayData& data = _bufferedArrayData[state.getContextID()];
    if (forProgram && !data.texcoords3) data.init3();
    if (!forProgram && !data.texcoords2) data.init();
    data.clear();
    return data;
}

void ParticleSystem::drawArrays(osg::State& state, ArrayData& data) const
{
    if (data.primitives.empty()) return;
    data.dirty();
    data.dispatchArrays(state);
    drawInPasses(state, _doublepass, [&] { data.dispatchPrimitives(); });
}

void ParticleSystem::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Drawable::resizeGLObjectBuffers(maxSize);
    _bufferedArrayData.resize(maxSize);
    for (unsigned i = 0; i < maxSize; ++i) _bufferedArrayData[i].resizeGLObjectBuffers(maxSize);
}

void ParticleSystem::releaseGLObjects(osg::State* state) const
{
    osg::Drawable::releaseGLObjects(state);
    for (unsigned i = 0; i < _bufferedArrayData.size(); ++i)
        if (!state || state->getContextID() == i) _bufferedArrayData[i].releaseGLObjects(state);
}
} // namespace osgParticle
