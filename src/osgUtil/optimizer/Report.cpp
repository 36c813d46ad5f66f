// What a scene holds, before and after each pass.
#include <osgUtil/MeshOptimizers>
#include <osgUtil/Optimizer>

#include "NodeKinds.h"

#include <array>
#include <iomanip>
#include <sstream>
#include <unordered_set>

namespace osgUtil
{
namespace passes
{
namespace
{

class SceneCounter : public OptimizerPassVisitor
{
public:
    SceneCounter() : OptimizerPassVisitor(nullptr, 0) {}

    using OptimizerPassVisitor::apply;
    void apply(osg::Node& node) override
    {
        if (!isFirstVisit(node)) return;
        ++(node.asDrawable() ? counts.drawables : counts.nodes);
        forEachStateSet(node, [this](osg::StateSet& stateSet) { countState(stateSet); });
        if (osg::Geometry* geometry = node.asGeometry()) countGeometry(*geometry);
        traverse(node);
    }

    Optimizer::SceneCounts counts;

private:
    bool isNew(const osg::Object& object) { return object.referenceCount() < 2 || _seen.insert(&object).second; }

    void countState(osg::StateSet& stateSet)
    {
        if (!isNew(stateSet)) return;
        ++counts.stateSets;
        forEachTexture(stateSet, [this](const osg::Texture& texture) { counts.textures += isNew(texture); });
    }

    void countGeometry(osg::Geometry& geometry)
    {
        const osg::Array* vertices = geometry.getVertexArray();
        if (vertices && isNew(*vertices)) counts.vertices += vertices->getNumElements();
        _cache.reset();
        _cache.doGeometry(geometry);
        counts.cacheMisses += _cache.misses;
    }

    std::unordered_set<const osg::Object*> _seen;
    VertexCacheMissVisitor _cache;
};

using ReportRow = std::array<std::string, 8>;

ReportRow rowOf(const Optimizer::PassReport& pass)
{
    using Counts = Optimizer::SceneCounts;
    ReportRow row{pass.name};
    std::size_t column = 1;
    for (const auto member : {&Counts::nodes, &Counts::drawables, &Counts::stateSets, &Counts::textures,
                              &Counts::vertices, &Counts::cacheMisses})
    {
        const std::size_t before = pass.before.*member, after = pass.after.*member;
        row[column++] = std::to_string(before) + (before == after ? "" : " -> " + std::to_string(after));
    }
    std::ostringstream time;
    time.imbue(std::locale::classic());
    time << std::fixed << std::setprecision(1) << pass.seconds * 1000;
    row[column] = time.str();
    return row;
}

} // namespace
} // namespace passes

Optimizer::SceneCounts Optimizer::count(osg::Node& scene)
{
    passes::SceneCounter counter;
    scene.accept(counter);
    return counter.counts;
}

void Optimizer::writeReport(std::ostream& out) const
{
    std::vector<passes::ReportRow> rows{
        {"pass", "nodes", "drawables", "StateSets", "textures", "vertices", "cache misses", "time (ms)"}};
    double seconds = 0;
    for (const PassReport& pass : _report)
    {
        rows.push_back(passes::rowOf(pass));
        seconds += pass.seconds;
    }
    if (!_report.empty())
        rows.push_back(passes::rowOf({"total", _report.front().before, _report.back().after, seconds}));

    std::array<std::size_t, std::tuple_size_v<passes::ReportRow>> widths{};
    for (const auto& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    for (const auto& row : rows)
    {
        out << row[0] << std::string(widths[0] - row[0].size(), ' ');
        for (std::size_t i = 1; i < row.size(); ++i) out << std::string(2 + widths[i] - row[i].size(), ' ') << row[i];
        out << '\n';
    }
}

} // namespace osgUtil
