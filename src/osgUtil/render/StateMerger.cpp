#include "StateMerger.h"

#include "osg/pipeline/Pipeline.h"

#include <bit>

namespace osgUtil
{
namespace
{
std::uint64_t mixed(std::uint64_t hash, std::uint64_t value)
{
    return std::rotl((hash ^ value) * 0x9E3779B97F4A7C15u, 32);
}

std::uint64_t mixed(std::uint64_t hash, const void* address)
{
    return mixed(hash, reinterpret_cast<std::uintptr_t>(address));
}
} // namespace

void StateMerger::add(RenderLeaf& leaf)
{
    if (leaf._parent != _graph) inspect(*leaf._parent);
    // The application gets a DYNAMIC StateSet back once its leaves are drawn, and drawLots applies one after that.
    const osg::batching::PackedMesh* mesh = _material && !_graph->_dynamic ? _queue.meshOf(leaf) : nullptr;
    if (mesh && mesh->page->layout().leavesRoomForMaterials() && take(leaf, *mesh)) return;
    flush();
    _queue.add(leaf);
}

void StateMerger::inspect(const StateGraph& graph)
{
    _graph = &graph;
    _material = nullptr;
    if (!graph.getStateSet() || graph._leaves.size() > mostLeavesOfAGraph) return;
    if (std::exchange(_parentGraph, graph._parent) != graph._parent) _inherited = inheritanceOf(graph._parent, _bin);
    if (_inherited.liberty == Liberty::None) return;

    const Likeness likeness = likenessOf(*graph.getStateSet());
    const osg::StateAttribute* material = likeness.material ? likeness.material->first.get() : _inherited.material;
    if (!material || !osg::batching::fitsInInstance(*material)) return;
    _material = static_cast<const osg::Material*>(material);
    _stateKey = mixed(mixed(likeness.hash, graph._parent), std::uint64_t(_material->getColorMode()));
}

std::uint16_t& StateMerger::slotOf(std::uint64_t key)
{
    std::size_t slot = key % _lotTable.size();
    while (_lotTable[slot] && _lots[_lotTable[slot] - 1].key != key) slot = (slot + 1) % _lotTable.size();
    return _lotTable[slot];
}

/// Notes where the middle of the mesh is, and tells whether another's is there too.
bool StateMerger::sharesPlace(const RenderLeaf& leaf, const osg::batching::PackedMesh& mesh)
{
    const osg::Matrix& m = *leaf._modelview;
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
        const double place =
            mesh.center.x() * m(0, axis) + mesh.center.y() * m(1, axis) + mesh.center.z() * m(2, axis) + m(3, axis);
        hash = mixed(hash, std::bit_cast<std::uint32_t>(float(place) + 0.0f));
    }
    const std::uint32_t print = std::uint32_t(hash >> 16) | 1;
    std::size_t slot = hash % _placeTable.size();
    while (_placeTable[slot] && _placeTable[slot] != print) slot = (slot + 1) % _placeTable.size();
    return std::exchange(_placeTable[slot], print) != 0;
}

bool StateMerger::take(RenderLeaf& leaf, const osg::batching::PackedMesh& mesh)
{
    // A mesh with no normals takes the last overall one, which becomes current only when the lots have been drawn.
    const bool needsNormal = _overallNormal && !mesh.page->layout().components[osg::pipeline::VertexNormal];
    if (needsNormal || _numEntries == capacity) flush();
    if (_numEntries == 0)
    {
        _lotTable.fill(0);
        _placeTable.fill(0);
    }

    const std::uint64_t key = mixed(mixed(_stateKey, mesh.page.get()), leaf._projection.get());
    std::uint16_t& slot = slotOf(key);
    const Liberty liberty =
        slot ? _lots[slot - 1].liberty : std::min(_inherited.liberty, libertyOf(*_graph->getStateSet()));
    if (liberty == Liberty::None)
    {
        _material = nullptr;
        return false;
    }
    const bool keepsItsTurn = sharesPlace(leaf, mesh) || mesh.isFlat || liberty != Liberty::Reorder;
    if (slot <= _firstOpenLot || (keepsItsTurn && slot != _numLots))
    {
        _lots[_numLots++] = {key, liberty, 0};
        slot = std::uint16_t(_numLots);
    }
    const auto lot = std::uint16_t(slot - 1);
    if (keepsItsTurn) _firstOpenLot = lot;
    ++_lots[lot].size;

    _numStateChanges += _numEntries == 0 || _entries[_numEntries - 1].leaf->_parent != _graph;
    _entries[_numEntries++] = {&leaf, &mesh, _material, lot};
    if (const osg::Vec4f* normal = mesh.overallValue(osg::pipeline::VertexNormal)) _overallNormal = normal;
    return true;
}

void StateMerger::flush()
{
    if (_numEntries == 0) return;
    if (_numStateChanges >= _numLots + fewestSavedChanges)
        drawLots();
    else
        for (const Entry& entry : std::span(_entries).first(_numEntries)) _queue.add(*entry.leaf);
    _numEntries = _numLots = _numStateChanges = _firstOpenLot = 0;
    _overallNormal = nullptr;
}

void StateMerger::drawLots()
{
    _queue.flush();

    // A counting sort. On the way it follows the current colour, which Materials and overall colours set in turn.
    std::array<std::uint16_t, capacity> next, order;
    for (std::size_t lot = 0, start = 0; lot < _numLots; start += _lots[lot++].size) next[lot] = std::uint16_t(start);
    const osg::Vec4f colorBefore = _state.getPipeline().vertexValue(osg::pipeline::VertexColor);
    std::array<const osg::Vec4f*, capacity> colors;
    const osg::Vec4f* color = &colorBefore;
    const osg::StateAttribute* material = _state.getLastAppliedAttribute(osg::StateAttribute::MATERIAL);
    for (std::size_t i = 0; i < _numEntries; ++i)
    {
        const Entry& entry = _entries[i];
        if (std::exchange(material, entry.material) != entry.material)
            color = &osg::batching::currentColorOf(*entry.material);
        if (const osg::Vec4f* overall = entry.mesh->overallValue(osg::pipeline::VertexColor)) color = overall;
        colors[i] = color;
        order[next[entry.lot]++] = std::uint16_t(i);
    }

    for (std::size_t i = 0; i < _numEntries; ++i)
    {
        const Entry& entry = _entries[order[i]];
        _queue.addWithMaterial(*entry.leaf, *entry.mesh, {*entry.material, *colors[order[i]]},
                               i == 0 || _entries[order[i - 1]].lot != entry.lot);
    }
    _queue.flush();

    _queue.applyStateOf(*_entries[_numEntries - 1].leaf);
    _state.setCurrentVertexValue(osg::pipeline::VertexColor, *color);
    if (_overallNormal) _state.setCurrentVertexValue(osg::pipeline::VertexNormal, *_overallNormal);
}
} // namespace osgUtil
