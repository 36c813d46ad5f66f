#pragma once

#include "QuadFrame.h"
#include "osg/geometry/VertexArrayPool.h"

#include <osg/ShaderAttribute>
#include <osg/State>

#include <array>
#include <span>

namespace osgParticle
{
/// Draws particles as instances, whose corners a ShaderMode makes. All the systems of a State share one, from get().
class QuadInstances : public osg::Referenced
{
public:
    struct Instance
    {
        osg::Vec3 position;
        osg::Vec4 color;
        osg::Vec3 angles;
        float size;
        osg::Vec4 tile;
    };

    explicit QuadInstances(unsigned contextID);

    /// Whether the state is one that modes work in, and that needs no vertices on the CPU.
    static bool canDraw(osg::State& state);

    /// Room for the instances of the next draw.
    std::span<Instance> room(std::size_t count);
    /// Draws the first so many of them. Texture coordinates go to unit 0 and to the given one.
    void draw(osg::State& state, std::size_t count, const QuadFrame& frame, unsigned unit);

private:
    ~QuadInstances() override;

    void bindArrays(osg::State& state);
    void applyMode(osg::State& state, const QuadFrame& frame, unsigned unit);

    unsigned _contextID;
    std::vector<Instance> _instances;
    osg::ref_ptr<osg::geometry::VertexArrayPool> _pool;
    GLuint _vertexArray = 0, _buffer = 0;

    osg::ref_ptr<osg::Uniform> _toObject, _sides;
    std::array<osg::ref_ptr<osg::ShaderAttribute>, 8> _modeOfUnit;
    osg::ref_ptr<osg::ShaderAttribute> _noMode;
};
} // namespace osgParticle
