#pragma once

#include "QuadFrame.h"
#include "osg/geometry/VertexArrayPool.h"

#include <osg/ShaderAttribute>
#include <osg/State>

#include <array>

namespace osgParticle
{
/// Draws particles as instances, whose corners a ShaderMode makes. All the systems of a State share one, from get().
class QuadInstances : public osg::Referenced
{
public:
    struct Basics
    {
        osg::Vec4 positionAndSize;
        osg::Vec4 color;
    };

    /// Most systems need none of this, and leaving it out halves what is written.
    struct Extras
    {
        osg::Vec3 angles;
        osg::Vec4 tile{0, 0, 1, 1};
    };

    /// Fills the driver's memory, which is slow to read.
    struct Writer
    {
        Basics* basics = nullptr;
        Extras* extras = nullptr;
        std::size_t count = 0;
        bool hasExtras = false;

        /// Comes before the first instance that needs them. From then on, each must be given its extras.
        void startExtras()
        {
            std::fill_n(extras, count, Extras());
            hasExtras = true;
        }
    };

    explicit QuadInstances(unsigned contextID);

    /// Whether the state is one that modes work in, and that needs no vertices on the CPU.
    static bool canDraw(osg::State& state);

    /// Gives room for so many instances. Its pointers are null if there is none; otherwise call finish.
    Writer start(osg::State& state, std::size_t most);
    void finish(osg::State& state, Writer writer);
    /// Draws those last written. Texture coordinates go to unit 0 and to the given one.
    void draw(osg::State& state, const QuadFrame& frame, unsigned unit);

private:
    ~QuadInstances() override;

    void bindArrays(osg::State& state);
    void applyMode(osg::State& state, const QuadFrame& frame, unsigned unit);

    unsigned _contextID;
    osg::ref_ptr<osg::geometry::VertexArrayPool> _pool;
    GLuint _vertexArray = 0, _buffer = 0;
    std::size_t _capacity = 0, _basicsAt = 0, _extrasAt = 0, _end = 0; ///< in bytes
    std::size_t _count = 0;
    bool _hasExtras = false;

    osg::ref_ptr<osg::Uniform> _toObject, _sides;
    std::array<osg::ref_ptr<osg::ShaderAttribute>, 8> _modeOfUnit;
    osg::ref_ptr<osg::ShaderAttribute> _noMode;
};
} // namespace osgParticle
