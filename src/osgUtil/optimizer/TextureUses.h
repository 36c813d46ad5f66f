#pragma once

#include <osgUtil/Optimizer>

namespace osgUtil::passes
{

/// A texture on one unit that can move into an atlas, and what must change with it.
struct TextureUse
{
    osg::ref_ptr<osg::Texture2D> texture;
    unsigned unit = 0;
    std::vector<osg::StateSet*> holders;
    std::vector<osg::Geometry*> users;
    /// The users' coordinates cannot be rewritten, so the holders get a TexMat.
    bool needsMatrix = false;
};

/// In the order of traversal, for one unit after another.
std::vector<TextureUse> findMovableTextures(osg::Node& root, const BaseOptimizerVisitor& rules);

} // namespace osgUtil::passes
