#pragma once

#include "support/Profile.h"

#include <osg/GraphicsContext>

namespace test
{

/// Asks for a square off-screen context with RGBA8, 24 depth bits and 8 stencil bits.
inline osg::ref_ptr<osg::GraphicsContext::Traits> pbufferTraits(Profile profile, int size = 64)
{
    osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
    traits->pbuffer = true;
    traits->width = traits->height = size;
    traits->alpha = traits->stencil = 8;
    traits->profile = profile == Profile::Compat ? osg::DisplaySettings::COMPATIBILITY_CONTEXT
                      : profile == Profile::Core ? osg::DisplaySettings::CORE_CONTEXT
                                                 : osg::DisplaySettings::ES3_CONTEXT;
    return traits;
}

} // namespace test
