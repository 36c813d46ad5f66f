#include "Editing.h"

#include <osg/MatrixTransform>
#include <osgUtil/Optimizer>
#include <osgUtil/Simplifier>
#include <osgUtil/SmoothingVisitor>

#include <unistd.h>

#include <iostream>

namespace osgconv
{
namespace
{

/// Draws on the last line of a terminal, and leaves nothing behind.
struct ProgressBar : osgUtil::Optimizer::ProgressCallback
{
    void progress(const std::string& nextPass, unsigned int passesDone, unsigned int numPasses) override
    {
        // The line must fit in 80 columns: one that wraps cannot be erased.
        constexpr unsigned width = 30, longestName = 40;
        std::cerr << "\r\033[K";
        if (nextPass.empty()) return;
        const unsigned filled = width * passesDone / numPasses;
        std::cerr << '[' << std::string(filled, '#') << std::string(width - filled, '.') << "] "
                  << nextPass.substr(0, longestName) << ' ';
    }
};

osg::Matrixd matrixFor(const Placement& placement, const osg::Node& model)
{
    const osg::Vec3d pivot = placement.worldFrame ? osg::Vec3d() : osg::Vec3d(model.getBound().center());
    return osg::Matrixd::translate(-pivot) * osg::Matrixd::rotate(placement.rotation.value_or(osg::Quat())) *
           osg::Matrixd::scale(placement.scale.value_or(osg::Vec3d(1, 1, 1))) *
           osg::Matrixd::translate(placement.translation.value_or(pivot));
}

/// Moves the vertices themselves where that is possible, and otherwise leaves a transform above them.
osg::ref_ptr<osg::Node> place(osg::Node& model, const Placement& placement)
{
    const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrixFor(placement, model));
    transform->setDataVariance(osg::Object::STATIC);
    transform->addChild(&model);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(transform);
    osgUtil::Optimizer().optimize(root, osgUtil::Optimizer::FLATTEN_STATIC_TRANSFORMS);

    // A scale that stays in the graph would brighten or darken the lighting.
    if (root->containsNode(transform) && placement.scale)
        transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    return root;
}

/// Hidden parts are written too, so they are edited too.
void visitAll(osg::Node& model, osg::NodeVisitor&& visitor)
{
    visitor.setNodeMaskOverride(~0u);
    model.accept(visitor);
}

struct OverallValues : osg::NodeVisitor
{
    explicit OverallValues(const Settings& wanted) : NodeVisitor(TRAVERSE_ALL_CHILDREN), settings(wanted) {}

    void apply(osg::Geometry& geometry) override
    {
        const osg::Vec4 white(1, 1, 1, 1);
        const osg::Array* colors = geometry.getColorArray();
        if (settings.addMissingColors && (!colors || colors->getNumElements() == 0))
            geometry.setColorArray(new osg::Vec4Array(osg::Array::BIND_OVERALL, 1, &white));
        if (settings.overallNormal)
            geometry.setNormalArray(new osg::Vec3Array(osg::Array::BIND_OVERALL, 1, &osg::Z_AXIS));
    }

    const Settings& settings;
};

void optimize(osg::Node& model, const Settings& settings)
{
    osgUtil::Optimizer optimizer;
    optimizer.setReportEnabled(settings.report);
    if (isatty(STDERR_FILENO)) optimizer.setProgressCallback(new ProgressBar);
    optimizer.optimize(&model, settings.optimizations);
    if (settings.report) optimizer.writeReport(std::cout);
}

} // namespace

osg::ref_ptr<osg::Node> edit(osg::ref_ptr<osg::Node> model, const Settings& settings)
{
    if (settings.placement.movesAnything()) model = place(*model, settings.placement);
    if (settings.simplifyRatio) visitAll(*model, osgUtil::Simplifier(*settings.simplifyRatio));
    if (settings.smooth) visitAll(*model, osgUtil::SmoothingVisitor());
    if (settings.addMissingColors || settings.overallNormal) visitAll(*model, OverallValues(settings));
    optimize(*model, settings);
    return model;
}

} // namespace osgconv
