#include <osg/GraphicsCostEstimator>

#include <osg/Geometry>
#include <osg/NodeVisitor>
#include <osg/Program>
#include <osg/Texture>

#include <set>

namespace osg
{
namespace
{
// Seconds, for a mid-range desktop GPU.
const ClampedLinearCostFunction1D uploadTime(1e-5, 1e-9, 256);
const ClampedLinearCostFunction1D vertexTime(1e-6, 1e-9, 256);
constexpr double shaderCompileTime = 2e-3, programLinkTime = 3e-3, stateChangeTime = 1e-6;

class CostVisitor : public NodeVisitor
{
public:
    CostVisitor(const GraphicsCostEstimator& estimator, bool compiling)
        : NodeVisitor(compiling ? TRAVERSE_ALL_CHILDREN : TRAVERSE_ACTIVE_CHILDREN), _estimator(estimator),
          _compiling(compiling)
    {}

    CostPair costOf(const Node* node)
    {
        if (node) const_cast<Node*>(node)->accept(*this);
        return _total;
    }

    void apply(Node& node) override
    {
        add(node.asGeometry());
        if (const StateSet* stateset = node.getStateSet())
        {
            add(dynamic_cast<const Program*>(stateset->getAttribute(StateAttribute::PROGRAM)));
            for (unsigned unit = 0; unit < stateset->getNumTextureAttributeLists(); ++unit)
                add(dynamic_cast<const Texture*>(stateset->getTextureAttribute(unit, StateAttribute::TEXTURE)));
        }
        traverse(node);
    }

private:
    template<class T> void add(const T* object)
    {
        if (!object || (_compiling && !_counted.insert(object).second)) return;
        const CostPair cost = _compiling ? _estimator.estimateCompileCost(object) : _estimator.estimateDrawCost(object);
        _total = {_total.first + cost.first, _total.second + cost.second};
    }

    const GraphicsCostEstimator& _estimator;
    bool _compiling;
    std::set<const Object*> _counted;
    CostPair _total;
};
} // namespace

CostPair GraphicsCostEstimator::estimateCompileCost(const Geometry* geometry) const
{
    Geometry::ArrayList arrays;
    geometry->getArrayList(arrays);
    double seconds = 0;
    for (const ref_ptr<Array>& array : arrays) seconds += uploadTime(array->getTotalDataSize());
    for (const ref_ptr<PrimitiveSet>& set : geometry->getPrimitiveSetList())
        seconds += uploadTime(set->getTotalDataSize());
    return {seconds, 0};
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Geometry* geometry) const
{
    double gpuSeconds = 0;
    for (const ref_ptr<PrimitiveSet>& set : geometry->getPrimitiveSetList())
        gpuSeconds += vertexTime(set->getNumIndices());
    return {stateChangeTime * geometry->getNumPrimitiveSets(), gpuSeconds};
}

CostPair GraphicsCostEstimator::estimateCompileCost(const Texture* texture) const
{
    double seconds = 0;
    for (unsigned i = 0; i < texture->getNumImages(); ++i)
        if (const Image* image = texture->getImage(i)) seconds += uploadTime(image->getTotalDataSize());
    return {seconds, 0};
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Texture*) const { return {stateChangeTime, 0}; }

CostPair GraphicsCostEstimator::estimateCompileCost(const Program* program) const
{
    return {program->isFixedFunction() ? 0 : programLinkTime + shaderCompileTime * program->getNumShaders(), 0};
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Program*) const { return {stateChangeTime, 0}; }

CostPair GraphicsCostEstimator::estimateCompileCost(const Node* node) const
{
    return CostVisitor(*this, true).costOf(node);
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Node* node) const
{
    return CostVisitor(*this, false).costOf(node);
}
} // namespace osg
