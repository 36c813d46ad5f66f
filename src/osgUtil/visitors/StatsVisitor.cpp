#include <osgUtil/Statistics>

#include <iomanip>

namespace osgUtil
{
namespace
{

unsigned int totalPrimitives(const Statistics& stats)
{
    unsigned int total = 0;
    for (const auto& entry : stats.getPrimitiveCountMap()) total += entry.second;
    return total;
}

} // namespace

StatsVisitor::StatsVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void StatsVisitor::reset()
{
    _numInstancedGroup = _numInstancedSwitch = _numInstancedLOD = _numInstancedTransform = _numInstancedGeode = 0;
    _numInstancedDrawable = _numInstancedGeometry = _numInstancedFastGeometry = _numInstancedStateSet = 0;
    for (NodeSet* nodes : {&_groupSet, &_transformSet, &_lodSet, &_switchSet, &_geodeSet}) nodes->clear();
    for (DrawableSet* drawables : {&_drawableSet, &_geometrySet, &_fastGeometrySet}) drawables->clear();
    _statesetSet.clear();
    _uniqueStats = _instancedStats = Statistics();
}

void StatsVisitor::apply(osg::Node& node)
{
    if (osg::StateSet* stateset = node.getStateSet()) apply(*stateset);
    traverse(node);
}

void StatsVisitor::countAndTraverse(osg::Node& node, NodeSet& unique, unsigned int& instances)
{
    unique.insert(&node);
    ++instances;
    StatsVisitor::apply(node);
}

void StatsVisitor::apply(osg::Group& node) { countAndTraverse(node, _groupSet, _numInstancedGroup); }
void StatsVisitor::apply(osg::Transform& node) { countAndTraverse(node, _transformSet, _numInstancedTransform); }
void StatsVisitor::apply(osg::LOD& node) { countAndTraverse(node, _lodSet, _numInstancedLOD); }
void StatsVisitor::apply(osg::Switch& node) { countAndTraverse(node, _switchSet, _numInstancedSwitch); }
void StatsVisitor::apply(osg::Geode& node) { countAndTraverse(node, _geodeSet, _numInstancedGeode); }

void StatsVisitor::apply(osg::Drawable& node)
{
    const auto count = [&](DrawableSet& unique, unsigned int& instances) {
        unique.insert(&node);
        ++instances;
    };
    count(_drawableSet, _numInstancedDrawable);
    if (node.asGeometry())
    {
        count(_geometrySet, _numInstancedGeometry);
        count(_fastGeometrySet, _numInstancedFastGeometry);
    }
    node.accept(_instancedStats);
    StatsVisitor::apply(static_cast<osg::Node&>(node));
}

void StatsVisitor::apply(osg::StateSet& stateset)
{
    _statesetSet.insert(&stateset);
    ++_numInstancedStateSet;
}

void StatsVisitor::totalUpStats()
{
    _uniqueStats.reset();
    for (const osg::Drawable* drawable : _drawableSet) drawable->accept(_uniqueStats);
}

void StatsVisitor::print(std::ostream& out)
{
    const auto row = [&](const char* name, auto unique, auto instanced) {
        out << std::setw(12) << name << std::setw(10) << unique << std::setw(10) << instanced << '\n';
    };
    row("Object Type", "Unique", "Instanced");
    row("-----------", "------", "---------");
    row("StateSet", _statesetSet.size(), _numInstancedStateSet);
    row("Group", _groupSet.size(), _numInstancedGroup);
    row("Transform", _transformSet.size(), _numInstancedTransform);
    row("LOD", _lodSet.size(), _numInstancedLOD);
    row("Switch", _switchSet.size(), _numInstancedSwitch);
    row("Geode", _geodeSet.size(), _numInstancedGeode);
    row("Drawable", _drawableSet.size(), _numInstancedDrawable);
    row("Geometry", _geometrySet.size(), _numInstancedGeometry);
    row("Fast geom.", _fastGeometrySet.size(), _numInstancedFastGeometry);
    row("Vertices", _uniqueStats._vertexCount, _instancedStats._vertexCount);
    row("Primitives", totalPrimitives(_uniqueStats), totalPrimitives(_instancedStats));
}

} // namespace osgUtil
