#pragma once

#include <osg/Camera>
#include <osgUtil/Export>

namespace osgUtil
{

/// While it lives, this thread is culling a subgraph once more through the given camera, as for a shadow map. Other
/// cameras that already have this frame's stage keep it, where they would else be filled again in the pass's state.
class OSGUTIL_EXPORT SecondaryPass
{
public:
    explicit SecondaryPass(const osg::Camera& camera);
    ~SecondaryPass();
    SecondaryPass(const SecondaryPass&) = delete;
    SecondaryPass& operator=(const SecondaryPass&) = delete;

    /// Null outside any pass.
    static const osg::Camera* currentCamera();

private:
    const osg::Camera* _outer;
};

} // namespace osgUtil
