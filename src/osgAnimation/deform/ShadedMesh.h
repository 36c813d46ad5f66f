#pragma once

#include "MorphStage.h"
#include "SkinStage.h"

#include <mutex>

namespace osgAnimation
{
/// What a DeformedGeometry has while shaders pose it: the stages, and a copy that they pose on the CPU when something
/// needs the vertices.
class ShadedMesh : public osg::Referenced
{
public:
    /// Starts a new pose, in the update traversal. Either stage may be null. Without modes, the geometry's own Program
    /// does what the stages describe.
    static void show(DeformedGeometry& mesh, MorphStage* morph, SkinStage* skin, bool usesModes);

    /// Null unless the mesh is morphed by the ShaderMode.
    static MorphStage* morphModeOf(const osg::Geometry& mesh);
    /// What a rig that cannot run that mode has to take as its source's arrays.
    static const osg::Geometry& withMorphModeDone(const osg::Geometry& mesh);

    /// The StateSet that holds the modes, or null.
    const osg::StateSet* modes() const;

    /// Any thread may ask.
    const osg::Geometry& posed(const osg::Geometry& rest) const;

    void draw(osg::RenderInfo& renderInfo, const osg::Geometry& rest) const;
    void releaseGLObjects(osg::State* state) const;
    void resizeGLObjectBuffers(unsigned maxSize);

private:
    /// In the order in which they act.
    template<class Visit> void forEachStage(Visit visit) const
    {
        if (_morph) visit(*_morph);
        if (_skin) visit(*_skin);
    }

    void followEdits(const osg::Geometry& rest);

    osg::ref_ptr<MorphStage> _morph;
    osg::ref_ptr<SkinStage> _skin;
    bool _usesModes = false;

    osg::ref_ptr<osg::Geometry> _posed;
    unsigned short _dirtyCountOfRest = 0;
    mutable std::mutex _mutex;
    mutable bool _isPosedCurrent = false;
};
} // namespace osgAnimation
