#include "osgUtil/cull/SecondaryPass.h"

#include <utility>

namespace osgUtil
{
namespace
{
thread_local const osg::Camera* secondaryPassCamera = nullptr;
}

SecondaryPass::SecondaryPass(const osg::Camera& camera) : _outer(std::exchange(secondaryPassCamera, &camera)) {}

SecondaryPass::~SecondaryPass() { secondaryPassCamera = _outer; }

const osg::Camera* SecondaryPass::currentCamera() { return secondaryPassCamera; }

} // namespace osgUtil
