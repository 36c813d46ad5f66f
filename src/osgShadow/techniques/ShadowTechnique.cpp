#include <osgShadow/ShadowTechnique>

#include "osgShadow/core/Casters.h"
#include "osgShadow/core/LightView.h"
#include "osgUtil/cull/SecondaryPass.h"

namespace osgShadow
{
ShadowTechnique::CameraCullCallback::CameraCullCallback(ShadowTechnique* technique) : _shadowTechnique(technique) {}

void ShadowTechnique::CameraCullCallback::operator()(osg::Node*, osg::NodeVisitor* visitor)
{
    if (ShadowedScene* scene = _shadowTechnique->getShadowedScene()) scene->osg::Group::traverse(*visitor);
}

ShadowTechnique::ShadowTechnique() = default;

ShadowTechnique::ShadowTechnique(const ShadowTechnique& other, const osg::CopyOp& copyop) : osg::Object(other, copyop)
{}

ShadowTechnique::~ShadowTechnique() = default;

bool ShadowTechnique::isSameKindAs(const osg::Object* object) const
{
    return dynamic_cast<const ShadowTechnique*>(object) != nullptr;
}

void ShadowTechnique::setShadowedScene(ShadowedScene* scene) { _shadowedScene = scene; }

void ShadowTechnique::init() { _dirty = false; }

void ShadowTechnique::update(osg::NodeVisitor& visitor)
{
    if (_shadowedScene) _shadowedScene->osg::Group::traverse(visitor);
}

void ShadowTechnique::cull(osgUtil::CullVisitor& visitor) { core::cullChildren(visitor, *this, nullptr); }

// The techniques keep their cameras and state to themselves, so the graph has nothing of theirs.
void ShadowTechnique::cleanSceneGraph() {}

void ShadowTechnique::initIfDirty()
{
    const std::lock_guard lock(_initMutex);
    if (_dirty) init();
}

void ShadowTechnique::traverse(osg::NodeVisitor& visitor)
{
    if (!_shadowedScene) return;
    osgUtil::CullVisitor* culler = visitor.asCullVisitor();
    // A scene within another's caster pass needs no shadows of its own.
    if (culler && !osgUtil::SecondaryPass::currentCamera())
    {
        initIfDirty();
        cull(*culler);
    }
    else if (visitor.getVisitorType() == osg::NodeVisitor::UPDATE_VISITOR)
    {
        initIfDirty();
        update(visitor);
    }
    else
        _shadowedScene->osg::Group::traverse(visitor);
}

osg::Vec3 ShadowTechnique::computeOrthogonalVector(const osg::Vec3& direction) const
{
    return core::orthogonalTo(direction);
}
} // namespace osgShadow
