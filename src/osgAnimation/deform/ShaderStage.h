#pragma once

#include "MeshArrays.h"

#include <osg/ShaderAttribute>
#include <osg/Texture2D>

namespace osgAnimation
{
/// Vectors that a vertex shader reads by index. A texture is the one store of any size that all profiles have.
class ShaderTable
{
public:
    /// All zero at first.
    explicit ShaderTable(std::size_t size);

    std::span<const osg::Vec4> entries() const { return _entries; }
    /// They are uploaded again before the next draw.
    std::span<osg::Vec4> edit();

    bool fitsContext(const osg::State& state) const;
    void bind(osg::State& state, unsigned unit) const;
    void releaseGLObjects(osg::State* state) const { _texture->releaseGLObjects(state); }
    void resizeGLObjectBuffers(unsigned maxSize) { _texture->resizeGLObjectBuffers(maxSize); }

private:
    osg::ref_ptr<osg::Texture2D> _texture;
    std::span<osg::Vec4> _entries;
};

/// One of the ways in which a mesh is changed by a ShaderMode, with the two tables that the mode reads.
class ShaderStage : public osg::Referenced
{
public:
    enum Kind
    {
        Morphing,
        Skinning
    };

    /// What all meshes of that kind share.
    static osg::ShaderAttribute& modeOf(Kind kind);

    /// Does on the CPU what the mode does. There are either no normals, or as many as positions.
    virtual void deform(Points positions, Points normals) const = 0;

    /// Whether a draw in this state would run the mode.
    bool worksIn(const osg::State& state) const;
    /// An idle stage leaves the vertices as they are.
    void bind(osg::State& state, bool isIdle) const;
    void releaseGLObjects(osg::State* state) const;
    void resizeGLObjectBuffers(unsigned maxSize);

protected:
    ShaderStage(Kind kind, std::size_t fixedSize, std::size_t movingSize)
        : _kind(kind), _fixed(fixedSize), _moving(movingSize)
    {}

    Kind _kind;
    ShaderTable _fixed, _moving;
    ShaderTable _idle{1};
};
} // namespace osgAnimation
