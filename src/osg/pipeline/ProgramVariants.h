// On core and ES, an application's Program is linked once for each form of the fixed function that its shaders must
// carry out. The Program's own object is the first of these variants; each draw changes to the one that it needs.
#pragma once

#include "Configuration.h"
#include "osg/oldglsl/ClampedLookups.h"
#include "osg/oldglsl/StateUniforms.h"
#include "osg/oldglsl/Translator.h"

#include <unordered_map>

namespace osg::pipeline
{
class ProgramFamily;

/// The pipeline's data for one variant.
class ProgramVariant : public ProgramInputs
{
public:
    ProgramVariant(ProgramFamily& family, oldglsl::Translation translation, bool isFirst);

    ProgramVariant* asVariant() override { return this; }
    void read(const Program::PerContextProgram& program, const GLExtensions& gl) override;

    /// Null once the Program has been linked anew or released.
    ProgramFamily* family() const { return _family; }
    bool isFirst() const { return _ownedFamily.valid(); }
    /// The variant's object is about to be linked anew or deleted. With the first, the family ends.
    void leaveFamily();
    const oldglsl::Translation& translation() const { return _translation; }
    /// Sends what translation has added. The variant must be in use.
    void uploadBuiltIns(const State& state, const PartClock& clock, const Vec4f& currentColor);

private:
    ~ProgramVariant() override;

    ProgramFamily* _family;
    ref_ptr<ProgramFamily> _ownedFamily;
    oldglsl::Translation _translation;
    oldglsl::StateUniforms _stateUniforms;
    oldglsl::ClampRanges _clampRanges;
};

/// The variants of one Program, for one context and one set of defines.
class ProgramFamily : public Referenced
{
public:
    /// Reads the shaders under the State's defines, and returns the data for the Program's own object.
    static ref_ptr<ProgramVariant> found(const Program::PerContextProgram& first, State& state);

    /// In the order of their indices in the translated source.
    const std::vector<ref_ptr<const Shader>>& shaders() const { return _shaders; }
    const Program::PerContextProgram& first() const { return _first; }
    const VertexLayout& layout() const { return *_layout; }
    /// Whether its variants can draw the expanded edges of legacy::choosePasses.
    bool drawsExpandedEdges() const { return _drawsExpandedEdges; }
    /// Whether the Program has varyings for transform feedback.
    bool capturesVertices() const { return _capturesVertices; }

    /// Links it if need be. The first stands in for one that does not link.
    const Program::PerContextProgram& variantFor(State& state, const Configuration& configuration,
                                                 oldglsl::Variation variation);

    /// The application has given one variant a value that no StateSet holds.
    void rememberUniform(const Uniform& uniform) { _directUniforms[uniform.getNameID()] = &uniform; }
    /// Brings a variant that has just come into use up to date.
    void applyUniforms(const Program::PerContextProgram& variant, const State& state) const;

private:
    struct Hash
    {
        std::size_t operator()(const Configuration& key) const noexcept { return key.hash(); }
    };
    using ByVariation = std::map<oldglsl::Variation, const Program::PerContextProgram*>;

    ProgramFamily(const Program::PerContextProgram& first, std::vector<ref_ptr<const Shader>> shaders, State& state);
    ~ProgramFamily() override;

    std::uint32_t claimedLocations(const State& state) const;
    VertexLayout chooseLayout(const State& state) const;
    bool leavesRoomForEdges(const State& state) const;
    oldglsl::Translation translate(const Configuration& configuration, const oldglsl::Variation& variation) const;
    const Program::PerContextProgram& link(State& state, oldglsl::Translation translation);

    const Program::PerContextProgram& _first;
    std::vector<ref_ptr<const Shader>> _shaders;
    oldglsl::Translator _translator;
    const VertexLayout* _layout;
    bool _lacksAStage, _lacksVertexStage, _makesOwnPrimitives, _capturesVertices;
    bool _drawsExpandedEdges = false;

    std::vector<ref_ptr<Program::PerContextProgram>> _others;
    ByVariation _ofWholeProgram;
    std::unordered_map<Configuration, ByVariation, Hash> _withComposedStage;
    std::map<unsigned, ref_ptr<const Uniform>> _directUniforms;
};
} // namespace osg::pipeline
