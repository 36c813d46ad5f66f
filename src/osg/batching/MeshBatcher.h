#pragma once

#include "MeshPage.h"
#include "StreamBuffer.h"

#include <osg/Drawable>

#include <bit>
#include <span>

namespace osg::batching
{
/// Old files mark most geometry DYNAMIC, so that is batched too. It is not watched, since it may well change.
inline unsigned editCountFor(const Drawable& drawable)
{
    return drawable.getDataVariance() == Object::DYNAMIC ? BufferData::getEditCount()
                                                         : BufferData::getWatchedEditCount();
}

/// What a batcher has worked out about a Geometry, which holds it.
struct PackedMesh : Referenced
{
    ~PackedMesh() override;

    /// Null unless the mesh has one value of that VertexSlot for all its vertices.
    const Vec4f* overallValue(unsigned slot) const
    {
        const unsigned slots = page->layout().overallSlots;
        return slots >> slot & 1 ? &overallValues[std::popcount(slots & ((1u << slot) - 1))] : nullptr;
    }

    std::uint32_t owner = 0; ///< the batcher that made it
    unsigned checkedAt = 0;  ///< editCountFor() when the fingerprint was last right
    ref_ptr<MeshPage> page;  ///< null if the geometry cannot be batched
    MeshPlace place;
    Vec3f center;
    bool isFlat = false;
    bool hasQuads = false;
    std::uint8_t timesEdited = 0;
    unsigned short dirtyCount = 0; ///< the drawable's, when this was made
    unsigned packedInFrame = 0;
    std::uint64_t fingerprint = 0;
    std::vector<Vec4f> overallValues;
};

/// Draws many small static meshes, in the order given, with few OpenGL calls.
///
/// Queue meshes with add(), call upload(), and then for each run apply its state and call draw().
class MeshBatcher
{
public:
    /// Meshes that one call can draw.
    struct Run
    {
        std::uint32_t firstInstance, instanceCount; ///< counted in calls of add()
        std::uint32_t firstCommand, commandCount;
        const PackedMesh* lastMesh;
        bool hasQuads;
    };

    explicit MeshBatcher(State& state);
    ~MeshBatcher();

    /// By the settings and the context.
    bool isEnabled();

    /// Packs the drawable if need be. Null if it has to be drawn by itself.
    const PackedMesh* find(const Drawable& drawable)
    {
        const auto* mesh = static_cast<const PackedMesh*>(drawable.getPackedMesh(_state.getContextID()));
        if (drawable.runsApplicationCode()) return nullptr;
        if (!mesh || mesh->checkedAt != editCountFor(drawable) || mesh->dirtyCount != drawable.getDirtyCount())
            mesh = pack(drawable);
        return mesh && mesh->owner == _identity && mesh->page ? mesh : nullptr;
    }

    /// The matrix must be affine.
    void add(const PackedMesh& mesh, const Matrix& modelView, bool startsRun);
    /// Follows every add() of a queue, or none. Such meshes leave the current vertex values as they are.
    void addMaterial(const InstanceMaterial& material) { _materials.push_back(material); }
    /// For an instance that is drawn by itself after all. Does nothing unless it has a material.
    void makeColorCurrent(std::uint32_t instance);
    void upload();
    std::span<const Run> runs() const { return _runs; }
    /// Returns false, and draws nothing, if the state that is applied now needs the meshes drawn one by one.
    bool draw(const Run& run);
    void clearQueue();

    /// Gives up the OpenGL objects. Meshes are packed again when they are next drawn.
    void release();

private:
    /// As glMultiDrawElementsIndirect reads it.
    struct Command
    {
        std::uint32_t indexCount, instanceCount, firstIndex, baseVertex, firstInstance;
    };

    const PackedMesh* pack(const Drawable& drawable);
    void place(MeshData& data, PackedMesh& mesh);
    void dropEmptyPages();
    bool suitsState(const Run& run) const;
    void submit(const Run& run, const MeshPage& page);

    State& _state;
    std::uint32_t _identity;
    StreamBuffer _instanceBuffer, _materialBuffer, _commandBuffer;
    unsigned _removalsSeen = 0;
    bool _commandsUploaded = false;
    std::map<VertexLayout, std::vector<ref_ptr<MeshPage>>> _pages;

    std::vector<InstanceRows> _instances;
    std::vector<InstanceMaterial> _materials;
    std::vector<Command> _commands;
    std::vector<Run> _runs;
};

} // namespace osg::batching
