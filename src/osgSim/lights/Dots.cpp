#include "Dots.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Point>
#include <osg/PointSprite>

#include <algorithm>

namespace osgSim
{
DotBatch::DotBatch()
{
    _colors->setNormalize(true);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(false);
    geometry->setVertexArray(_positions.get());
    geometry->setColorArray(_colors.get(), osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(_points.get());
}

void DotBatch::clear()
{
    _positions->clear();
    _colors->clear();
}

void DotBatch::publish()
{
    _points->setCount(static_cast<GLsizei>(_positions->size()));
    _positions->dirty();
    _colors->dirty();
}

namespace
{
/// The user data of a StateGraph of dots: a batch for each of its leaves, of which there is one for each projection.
struct LeafBatches : osg::Referenced
{
    std::vector<osg::ref_ptr<DotBatch>> ofLeaf;
};

constexpr auto protectedOn = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
constexpr auto protectedOff = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;

osg::ref_ptr<osg::StateSet> makeDotStyle(bool asSprites, bool isAdditive)
{
    osg::ref_ptr<osg::StateSet> style = new osg::StateSet;
    const GLenum behind = isAdditive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
    style->setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, behind), protectedOn);
    style->setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false), protectedOn);
    style->setMode(GL_LIGHTING, protectedOff);
    style->setMode(GL_POINT_SMOOTH, asSprites ? protectedOff : protectedOn);
    style->setTextureMode(0, GL_TEXTURE_1D, protectedOff);
    if (asSprites)
        style->setTextureAttributeAndModes(0, new osg::PointSprite, protectedOn);
    else
        style->setTextureMode(0, GL_TEXTURE_2D, protectedOff);
    return style;
}

const osg::StateSet* dotStyle(bool asSprites, bool isAdditive)
{
    static const osg::ref_ptr<osg::StateSet> styles[2][2] = {{makeDotStyle(false, false), makeDotStyle(false, true)},
                                                             {makeDotStyle(true, false), makeDotStyle(true, true)}};
    return styles[asSprites][isAdditive].get();
}

const osg::StateSet* dotSize(int size)
{
    static const auto sizes = [] {
        std::array<osg::ref_ptr<osg::StateSet>, Dots::maxSize> all;
        for (int i = 0; i < Dots::maxSize; ++i)
        {
            const osg::ref_ptr<osg::Point> point = new osg::Point(static_cast<float>(i + 1));
            point->setMaxSize(Dots::maxSize);
            all[i] = new osg::StateSet;
            all[i]->setAttribute(point, protectedOn);
        }
        // One pixel has no outline to smooth, and Mesa loses its alpha in trying.
        all.front()->setMode(GL_POINT_SMOOTH, protectedOff);
        return all;
    }();
    return sizes[size - 1].get();
}

DotBatch& batchInCurrentState(osgUtil::CullVisitor& cv, float depth)
{
    osgUtil::StateGraph& graph = *cv.getCurrentStateGraph();
    if (!graph.getUserData()) graph.setUserData(new LeafBatches);
    auto& batches = static_cast<LeafBatches*>(graph.getUserData())->ofLeaf;

    const std::size_t numLeaves = graph._leaves.size();
    if (numLeaves > 0 && graph._leaves.back()->_projection == cv.getProjectionMatrix()) return *batches[numLeaves - 1];

    if (batches.size() == numLeaves) batches.emplace_back(new DotBatch);
    DotBatch& batch = *batches[numLeaves];
    batch.clear();
    cv.addDrawableAndDepth(batch.geometry.get(), cv.createOrReuseMatrix(osg::Matrix::identity()), depth);
    return batch;
}
} // namespace

Dots::~Dots()
{
    for (int i = 0; i < _numKnown; ++i)
        if (_batches[i]) _batches[i]->publish();
}

DotBatch& Dots::findBatch(int size, bool isAdditive)
{
    _cv.pushStateSet(dotStyle(_asSprites, isAdditive));
    _cv.pushStateSet(dotSize(size));
    // In a sorted bin the dots come before all else: the blended ones first, and the small before the large.
    const int turn = size + (isAdditive ? maxSize : 0);
    DotBatch& batch = batchInCurrentState(_cv, FLT_MAX / static_cast<float>(turn));
    _cv.popStateSet();
    _cv.popStateSet();
    return batch;
}
} // namespace osgSim
