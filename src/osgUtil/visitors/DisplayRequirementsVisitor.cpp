#include <osgUtil/DisplayRequirementsVisitor>

#include <osg/BlendFunc>
#include <osg/StateSetSwitchNode>

namespace osgUtil
{
namespace
{

bool readsDestinationAlpha(const osg::BlendFunc& blend)
{
    for (const GLenum factor :
         {blend.getSourceRGB(), blend.getSourceAlpha(), blend.getDestinationRGB(), blend.getDestinationAlpha()})
        if (factor == GL_DST_ALPHA || factor == GL_ONE_MINUS_DST_ALPHA || factor == GL_SRC_ALPHA_SATURATE) return true;
    return false;
}

} // namespace

DisplayRequirementsVisitor::DisplayRequirementsVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void DisplayRequirementsVisitor::applyStateSet(osg::StateSet& stateset)
{
    if (!_ds) _ds = new osg::DisplaySettings;

    const auto* blend = dynamic_cast<const osg::BlendFunc*>(stateset.getAttribute(osg::StateAttribute::BLENDFUNC));
    if (blend && readsDestinationAlpha(*blend) && _ds->getMinimumNumAlphaBits() == 0) _ds->setMinimumNumAlphaBits(1);

    const bool testsStencil = stateset.getAttribute(osg::StateAttribute::STENCIL) ||
                              (stateset.getMode(GL_STENCIL_TEST) & osg::StateAttribute::ON);
    if (testsStencil && _ds->getMinimumNumStencilBits() == 0) _ds->setMinimumNumStencilBits(1);
}

void DisplayRequirementsVisitor::apply(osg::Node& node)
{
    if (node.getStateSet()) applyStateSet(*node.getStateSet());
    if (auto* switchNode = dynamic_cast<osg::StateSetSwitchNode*>(&node))
        for (unsigned int slot = 0; slot < switchNode->getNumSlots(); ++slot)
            if (osg::StateSet* stateset = switchNode->getSlotStateSet(slot)) applyStateSet(*stateset);
    traverse(node);
}

} // namespace osgUtil
