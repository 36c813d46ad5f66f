#include "Dots.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Point>
#include <osg/PointSprite>

#include <algorithm>

namespace osgSim
{
/// The arrays of one leaf. They are refilled in each cull, by which time the visitor's last frame has been drawn.
class DotBatch : public osg::Referenced
{
public:
    DotBatch()
    {
        geometry->setUseDisplayList(false);
        geometry->setUseVertexBufferObjects(false);
        geometry->setVertexArray(_positions.get());
        geometry->setColorArray(_colors.get(), osg::Array::BIND_PER_VERTEX);
        geometry->addPrimitiveSet(_points.get());
    }

    void clear()
    {
        _positions->clear();
        _colors->clear();
    }

    void add(const osg::Vec3& position, const osg::Vec4& color)
    {
        _positions->push_back(position);
        _colors->push_back(color);
    }

    void publish()
    {
        _points->setCount(static_cast<GLsizei>(_positions->size()));
        _positions->dirty();
        _colors->dirty();
    }

    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;

private:
    osg::ref_ptr<osg::Vec3Array> _positions = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec4Array> _colors = new osg::Vec4Array;
    osg::ref_ptr<osg::DrawArrays> _points = new osg::DrawArrays(GL_POINTS);
};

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

void Dots::add(const osg::Vec3& position, const osg::Vec4& color, int size, bool isAdditive)
{
    const int index = 2 * (size - 1) + (isAdditive ? 1 : 0);
    while (_numKnown <= index) _batches[_numKnown++] = nullptr;
    if (!_batches[index]) _batches[index] = &findBatch(size, isAdditive);
    _batches[index]->add(position, color);
}
} // namespace osgSim
