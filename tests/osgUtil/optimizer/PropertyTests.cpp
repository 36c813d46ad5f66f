// What must hold for any scene and any options.
#include "RandomScene.h"
#include "Sight.h"
#include "support/CapturedMessages.h"

#include <cstdlib>
#include <sstream>

namespace optimizerTest
{
namespace
{

constexpr unsigned numOptions = 22, everyOption = (1u << numOptions) - 1;

/// OSG_TEST_SEEDS asks for a longer run.
unsigned numSeeds()
{
    const char* wanted = std::getenv("OSG_TEST_SEEDS");
    return wanted ? unsigned(std::strtoul(wanted, nullptr, 10)) : 4 * numOptions;
}

unsigned chosenOptions(unsigned seed)
{
    std::mt19937 engine(seed);
    switch (seed / numOptions % 4)
    {
    case 0: return 1u << seed % numOptions;
    case 1: return seed % 2 ? Optimizer::DEFAULT_OPTIMIZATIONS : Optimizer::ALL_OPTIMIZATIONS;
    default: return engine() & everyOption;
    }
}

/// The mesh options cut a concave polygon into a fan, as OpenGL does, and a Sight takes it for its outline.
unsigned optionsFor(unsigned seed)
{
    const unsigned options = chosenOptions(seed);
    const bool cuts =
        options & (Optimizer::TRISTRIP_GEOMETRY | Optimizer::INDEX_MESH | Optimizer::VERTEX_POSTTRANSFORM);
    return cuts ? options | Optimizer::TESSELLATE_GEOMETRY : options;
}

std::vector<Sight> sightsOf(const osg::Node& scene)
{
    return {Sight(scene, {1, -7, 3}, 1), Sight(scene, {15, 4, -6}, 2), Sight(scene, {-3, 9, 25}, 3)};
}

/// Everything about the scene's shape and data that a pass edits.
std::string dumpOf(const ref_ptr<osg::Node>& scene)
{
    std::ostringstream out;
    std::map<const void*, std::size_t> numbers;
    const auto numberOf = [&](const void* object) { return numbers.try_emplace(object, numbers.size()).first->second; };
    for (const osg::Node* node : allOf<osg::Node>(scene))
    {
        const osg::StateSet* state = node->getStateSet();
        out << node->className() << numberOf(node) << ' ' << node->getDataVariance() << ' ' << numberOf(state) << ' ';
        if (const auto* texture = state ? state->getTextureAttribute(0, osg::StateAttribute::TEXTURE) : nullptr)
            out << numberOf(texture) << texture->asTexture()->getUnRefImageDataAfterApply();
        if (node->asGroup()) out << node->asGroup()->getNumChildren();
        const osg::Geometry* geometry = node->asGeometry();
        if (!geometry) continue;
        const osg::Array& vertices = *geometry->getVertexArray();
        out.write(static_cast<const char*>(vertices.getDataPointer()), vertices.getTotalDataSize());
        out << geometry->getUseDisplayList();
        for (const auto& set : geometry->getPrimitiveSetList())
            for (unsigned i = 0; i < set->getNumIndices(); ++i) out << set->getMode() << ':' << set->index(i) << ' ';
    }
    return out.str();
}

TEST(OptimizerProperties, AScenesSightsStayTheSame)
{
    const test::CapturedMessages messages;
    for (unsigned seed = 0; seed < numSeeds(); ++seed)
    {
        const auto scene = RandomScene(seed).build(1 + int(seed % 3));
        const std::vector<Sight> before = sightsOf(*scene);
        optimize(scene, optionsFor(seed));
        const std::vector<Sight> after = sightsOf(*scene);
        for (std::size_t i = 0; i < before.size(); ++i)
            ASSERT_TRUE(before[i].matches(after[i])) << "seed " << seed << ", options " << optionsFor(seed);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(OptimizerProperties, ASightShowsAMovedVertex)
{
    const auto scene = RandomScene(1).build(2);
    const Sight before(*scene, {}, 3);
    for (osg::Geometry* geometry : allOf<osg::Geometry>(scene))
        if (auto* vertices = dynamic_cast<osg::Vec3Array*>(geometry->getVertexArray())) vertices->at(1).x() += 0.02f;
    EXPECT_FALSE(before.matches(Sight(*scene, {}, 3)));
}

TEST(OptimizerProperties, ResultsDoNotDependOnAddresses)
{
    for (unsigned seed = 0; seed < numSeeds() / 10; ++seed)
    {
        // The second scene is built in the holes that the first one's optimization left.
        const auto first = RandomScene(seed).build(3);
        optimize(first, everyOption);
        const auto second = RandomScene(seed).build(3);
        optimize(second, everyOption);
        EXPECT_TRUE(dumpOf(first) == dumpOf(second)) << "seed " << seed;
    }
}

TEST(OptimizerProperties, ACallbackThatRefusesStopsEveryPass)
{
    struct Refusal : Optimizer::IsOperationPermissibleForObjectCallback
    {
        bool isOperationPermissibleForObjectImplementation(const Optimizer*, const osg::StateSet*,
                                                           unsigned) const override
        {
            return false;
        }
        bool isOperationPermissibleForObjectImplementation(const Optimizer*, const osg::StateAttribute*,
                                                           unsigned) const override
        {
            return false;
        }
        bool isOperationPermissibleForObjectImplementation(const Optimizer*, const osg::Drawable*,
                                                           unsigned) const override
        {
            return false;
        }
        bool isOperationPermissibleForObjectImplementation(const Optimizer*, const osg::Node*, unsigned) const override
        {
            return false;
        }
    };
    Optimizer optimizer;
    optimizer.setIsOperationPermissibleForObjectCallback(new Refusal);
    for (unsigned seed = 0; seed < numSeeds() / 10; ++seed)
    {
        const auto scene = RandomScene(seed).build(3);
        const std::string before = dumpOf(scene);
        optimizer.optimize(scene, everyOption);
        optimizer.optimize(scene, Optimizer::TRISTRIP_GEOMETRY);
        EXPECT_TRUE(dumpOf(scene) == before) << "seed " << seed;
    }
}

} // namespace
} // namespace optimizerTest
