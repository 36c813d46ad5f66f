#include "MeshBatcher.h"

#include "osg/geometry/DrawCache.h"
#include "osg/pipeline/Pipeline.h"

#include <osg/Geometry>

#include <algorithm>
#include <atomic>

namespace osg::batching
{
namespace
{
/// A mesh that keeps changing is cheaper in buffers of its own.
constexpr unsigned mostEdits = 3, framesToForgetEdits = 120;
constexpr std::uint32_t smallestPageVertices = 16384;
constexpr std::size_t largestPageDoublings = 5;

/// Tells batchers when a page may have become empty.
std::atomic<unsigned> meshesRemoved{0};

std::uint32_t newBatcherIdentity()
{
    static std::atomic<std::uint32_t> last{0};
    return ++last;
}

/// An application may write straight into the OpenGL buffers of a DYNAMIC geometry. They are there if it has asked
/// for buffer objects.
bool mayBeCopied(const Geometry& mesh)
{
    const bool ownsItsBuffers = mesh.getDataVariance() == Object::DYNAMIC && mesh.getUseVertexBufferObjects();
    return !ownsItsBuffers && !geometry::isReadForEveryDraw(mesh);
}
} // namespace

PackedMesh::~PackedMesh()
{
    if (!page) return;
    page->remove(place);
    page = nullptr;
    ++meshesRemoved;
}

MeshBatcher::MeshBatcher(State& state) : _state(state), _identity(newBatcherIdentity()) {}

MeshBatcher::~MeshBatcher() { release(); }

bool MeshBatcher::isEnabled()
{
    _state.initializeExtensionProcs();
    const pipeline::Pipeline& pipeline = _state.getPipeline();
    return pipeline.settings().getBatching() && pipeline.composesByDefault();
}

void MeshBatcher::release()
{
    for (const auto& entry : _pages)
        for (const ref_ptr<MeshPage>& page : entry.second) page->release();
    _pages.clear();
    for (StreamBuffer* buffer : {&_instanceBuffer, &_materialBuffer, &_commandBuffer})
        buffer->release(_state.getContextID());
    _identity = newBatcherIdentity();
    // Meshes look at their page again only after an edit.
    BufferData::noteWatchedEdit();
}

const PackedMesh* MeshBatcher::pack(const Drawable& drawable)
{
    const Geometry* geometry = drawable.asGeometry();
    if (!geometry) return nullptr;
    auto* old = static_cast<PackedMesh*>(drawable.getPackedMesh(_state.getContextID()));
    const bool orphaned = old && old->page && old->page->vertexArray() == 0;
    // Of the contexts that share an id, only the first to meet a drawable batches it.
    if (old && !orphaned && (old->owner != _identity || old->timesEdited > mostEdits)) return old;

    const std::uint64_t fingerprint = mayBeCopied(*geometry) ? fingerprintOf(*geometry) : 0;
    if (old && !orphaned && old->fingerprint == fingerprint && old->dirtyCount == drawable.getDirtyCount())
    {
        old->checkedAt = editCountFor(drawable);
        return old;
    }

    auto* mesh = new PackedMesh;
    mesh->owner = _identity;
    mesh->checkedAt = editCountFor(drawable);
    mesh->fingerprint = fingerprint;
    mesh->packedInFrame = _state.getFrameStamp() ? _state.getFrameStamp()->getFrameNumber() : 0;
    const bool wasRecent = old && !orphaned && mesh->packedInFrame - old->packedInFrame < framesToForgetEdits;
    mesh->timesEdited = wasRecent ? old->timesEdited + 1 : 0;
    mesh->dirtyCount = drawable.getDirtyCount();
    drawable.setPackedMesh(mesh, _state.getContextID());
    if (fingerprint == 0 || mesh->timesEdited > mostEdits) return mesh;
    if (std::optional<MeshData> data = flatten(*geometry)) place(*data, *mesh);
    return mesh;
}

void MeshBatcher::place(MeshData& data, PackedMesh& mesh)
{
    const GLExtensions& gl = *_state.get<GLExtensions>();
    const auto tryPage = [&](const ref_ptr<MeshPage>& page) {
        const std::optional<MeshPlace> place = page->add(gl, data);
        if (!place) return false;
        mesh.page = page;
        mesh.place = *place;
        return true;
    };
    mesh.center = data.center;
    mesh.isFlat = data.isFlat;
    mesh.hasQuads = data.hasQuads;
    mesh.overallValues = data.overallValues;
    std::vector<ref_ptr<MeshPage>>& pages = _pages[data.layout];
    if (std::any_of(pages.rbegin(), pages.rend(), tryPage)) return;

    dropEmptyPages();
    const std::uint32_t vertices =
        std::max(smallestPageVertices << std::min(pages.size(), largestPageDoublings), data.vertexCount);
    const std::uint32_t indices = std::max<std::size_t>(3 * vertices, data.indices.size());
    tryPage(pages.emplace_back(new MeshPage(_state, data.layout, vertices, indices, _instanceBuffer.name(gl))));
}

void MeshBatcher::dropEmptyPages()
{
    for (auto& entry : _pages)
        std::erase_if(entry.second, [](const ref_ptr<MeshPage>& page) { return page->referenceCount() == 1; });
}

void MeshBatcher::add(const PackedMesh& mesh, const Matrix& modelView, bool startsRun)
{
    const auto instance = std::uint32_t(_instances.size());
    const auto row = [&](int i) { return Vec4f(modelView(0, i), modelView(1, i), modelView(2, i), modelView(3, i)); };
    _instances.push_back({row(0), row(1), row(2)});

    if (startsRun || _runs.empty() || _runs.back().lastMesh->page != mesh.page)
        _runs.push_back({instance, 0, std::uint32_t(_commands.size()), 0, nullptr, false});
    Run& run = _runs.back();
    ++run.instanceCount;
    if (run.lastMesh == &mesh)
    {
        ++_commands.back().instanceCount;
        return;
    }
    _commands.push_back({mesh.place.indexCount, 1, mesh.place.firstIndex, 0, instance});
    ++run.commandCount;
    run.lastMesh = &mesh;
    run.hasQuads |= mesh.hasQuads;
}

void MeshBatcher::upload()
{
    const GLExtensions& gl = *_state.get<GLExtensions>();
    _instanceBuffer.replace(gl, GL_COPY_WRITE_BUFFER, _instances);
    _commandsUploaded = false;
    if (!_materials.empty()) _materialBuffer.replace(gl, GL_COPY_WRITE_BUFFER, _materials);
}

void MeshBatcher::makeColorCurrent(std::uint32_t instance)
{
    if (!_materials.empty()) _state.setCurrentVertexValue(pipeline::VertexColor, _materials[instance].color);
}

void MeshBatcher::clearQueue()
{
    _instances.clear();
    _materials.clear();
    _commands.clear();
    _runs.clear();
    if (const unsigned now = meshesRemoved; std::exchange(_removalsSeen, now) != now) dropEmptyPages();
}

bool MeshBatcher::suitsState(const Run& run) const
{
    const pipeline::FixedFunctionState& fixed = _state.getFixedFunctionState();
    const bool filled = fixed.polygon().frontMode == GL_FILL && fixed.polygon().backMode == GL_FILL;
    pipeline::Pipeline& pipeline = _state.getPipeline();
    return filled && !(run.hasQuads && fixed.shading().flat) && pipeline.allowsBatches() &&
           (_materials.empty() || pipeline.allowsInstanceMaterials());
}

bool MeshBatcher::draw(const Run& run)
{
    if (!suitsState(run)) return false;
    using pipeline::DrawKind;
    MeshPage& page = *run.lastMesh->page;
    const bool hasMaterials = !_materials.empty();
    if (_state.getPipeline().prepareDraw(
            {.batching = hasMaterials ? DrawKind::MatricesAndMaterials : DrawKind::Matrices}))
    {
        const GLExtensions& gl = *_state.get<GLExtensions>();
        _state.bindVertexArrayObject(hasMaterials ? page.vertexArrayWithMaterials(_state, _materialBuffer.name(gl))
                                                  : page.vertexArray());
        submit(run, page);
    }
    if (hasMaterials) return true;
    // An overall value stays current for the drawables that follow.
    std::size_t value = 0;
    for (unsigned slots = page.layout().overallSlots; slots; slots &= slots - 1)
        _state.setCurrentVertexValue(std::countr_zero(slots), run.lastMesh->overallValues[value++]);
    return true;
}

void MeshBatcher::submit(const Run& run, const MeshPage& page)
{
    const GLExtensions& gl = *_state.get<GLExtensions>();
    if (run.commandCount > 1 && gl.isMultiDrawIndirectSupported && gl.isBaseInstanceSupported)
    {
        _state.unbindDrawIndirectBufferObject();
        if (std::exchange(_commandsUploaded, true))
            gl.glBindBuffer(GL_DRAW_INDIRECT_BUFFER, _commandBuffer.name(gl));
        else
            _commandBuffer.replace(gl, GL_DRAW_INDIRECT_BUFFER, _commands);
        const auto* first = reinterpret_cast<const void*>(run.firstCommand * sizeof(Command));
        gl.glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, first, run.commandCount, 0);
        gl.glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
        return;
    }
    for (const Command& command : std::span(_commands).subspan(run.firstCommand, run.commandCount))
    {
        const auto* indices = reinterpret_cast<const void*>(command.firstIndex * sizeof(std::uint32_t));
        if (gl.isBaseInstanceSupported)
        {
            gl.glDrawElementsInstancedBaseInstance(GL_TRIANGLES, command.indexCount, GL_UNSIGNED_INT, indices,
                                                   command.instanceCount, command.firstInstance);
            continue;
        }
        _state.unbindVertexBufferObject();
        page.pointAtInstance(gl, command.firstInstance, _materials.empty() ? 0 : _materialBuffer.name(gl));
        gl.glDrawElementsInstanced(GL_TRIANGLES, command.indexCount, GL_UNSIGNED_INT, indices, command.instanceCount);
    }
}
} // namespace osg::batching
