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

GraphicsCostEstimator::GraphicsCostEstimator()
    : _geometryEstimator(new GeometryCostEstimator), _textureEstimator(new TextureCostEstimator),
      _programEstimator(new ProgramCostEstimator)
{}

GraphicsCostEstimator::~GraphicsCostEstimator() = default;

void GraphicsCostEstimator::setDefaults()
{
    _geometryEstimator->setDefaults();
    _textureEstimator->setDefaults();
    _programEstimator->setDefaults();
}

void GraphicsCostEstimator::calibrate(RenderInfo& renderInfo)
{
    _geometryEstimator->calibrate(renderInfo);
    _textureEstimator->calibrate(renderInfo);
    _programEstimator->calibrate(renderInfo);
}

CostPair GraphicsCostEstimator::estimateCompileCost(const Geometry* geometry) const
{
    return _geometryEstimator->estimateCompileCost(geometry);
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Geometry* geometry) const
{
    return _geometryEstimator->estimateDrawCost(geometry);
}

CostPair GraphicsCostEstimator::estimateCompileCost(const Texture* texture) const
{
    return _textureEstimator->estimateCompileCost(texture);
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Texture* texture) const
{
    return _textureEstimator->estimateDrawCost(texture);
}

CostPair GraphicsCostEstimator::estimateCompileCost(const Program* program) const
{
    return _programEstimator->estimateCompileCost(program);
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Program* program) const
{
    return _programEstimator->estimateDrawCost(program);
}

CostPair GraphicsCostEstimator::estimateCompileCost(const Node* node) const
{
    return CostVisitor(*this, true).costOf(node);
}

CostPair GraphicsCostEstimator::estimateDrawCost(const Node* node) const
{
    return CostVisitor(*this, false).costOf(node);
}
} // namespace osg
