#include "Scenes.h"
#include "support/Near.h"

#include <osg/LightSource>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/ProxyNode>
#include <osg/ShaderMode>
#include <osg/ShapeDrawable>
#include <osg/StateSetSwitchNode>
#include <osg/TexGen>

#include <functional>

namespace optimizerTest
{
namespace
{

constexpr unsigned flatten = Optimizer::FLATTEN_STATIC_TRANSFORMS;
constexpr unsigned flattenCopying = Optimizer::FLATTEN_STATIC_TRANSFORMS_DUPLICATING_SHARED_SUBGRAPHS;
const Matrix alongX = Matrix::translate(10, 0, 0), alongY = Matrix::translate(0, 20, 0);

TEST(FlattenTransforms, BakesAScaleIntoADynamicQuad)
{
    const auto quad = shapeOf(GL_QUADS, {{0, -0.5, -0.5}, {0, 0.5, -0.5}, {0, 0.5, 0.5}, {0, -0.5, 0.5}});
    quad->setDataVariance(osg::Object::DYNAMIC);
    const auto transform = withVariance(osg::Object::STATIC, over<osg::PositionAttitudeTransform>({geodeOf({quad})}));
    transform->setScale({1, 5, 10});
    const auto root = over({transform});
    optimize(root, flatten);

    EXPECT_STREQ(root->getChild(0)->className(), "Group");
    EXPECT_EQ(root->getChild(0)->getDataVariance(), osg::Object::STATIC);
    EXPECT_EQ(allOf<osg::Geometry>(root).at(0), quad.get());
    EXPECT_EQ(verticesOf(quad), (Corners{{0, -2.5, -5}, {0, 2.5, -5}, {0, 2.5, 5}, {0, -2.5, 5}}));
}

TEST(FlattenTransforms, HandsNameMaskStateAndDataToTheGroup)
{
    const auto transform = staticOver(alongX, {triangleAt()});
    transform->setName("door");
    transform->setNodeMask(2);
    transform->addDescription("oak");
    const osg::StateSet* state = transform->getOrCreateStateSet();
    const auto root = over({transform});
    optimize(root, flatten);

    const osg::Node& group = *root->getChild(0);
    EXPECT_FALSE(group.asTransform());
    EXPECT_EQ(group.getName(), "door");
    EXPECT_EQ(group.getNodeMask(), 2u);
    EXPECT_EQ(group.getStateSet(), state);
    EXPECT_EQ(group.getDescription(0), "oak");
}

TEST(FlattenTransforms, ScalesOnceAtTheRoot)
{
    const auto triangle = triangleAt();
    const auto root = withVariance(osg::Object::STATIC, over<osg::PositionAttitudeTransform>({geodeOf({triangle})}));
    root->setPosition({10, 0, 0});
    root->setScale({2, 2, 2});
    optimize(root);
    EXPECT_EQ(verticesOf(triangle), (Corners{{10, 0, 0}, {12, 0, 0}, {10, 2, 0}}));
    EXPECT_EQ(worldCorners(root), verticesOf(triangle));
}

TEST(FlattenTransforms, LeavesAloneTheTransformAboveItsRoot)
{
    const auto part = over({geodeOf({triangleAt()})});
    const auto whole = staticOver(alongX, {part});
    optimize(part, flatten);
    EXPECT_EQ(whole->getMatrix(), alongX);
    EXPECT_EQ(worldCorners(whole), (Corners{{10, 0, 0}, {11, 0, 0}, {10, 1, 0}}));
}

TEST(FlattenTransforms, MovesASharedArrayOnceForEachMatrix)
{
    const auto a = triangleAt(), b = triangleAt(), c = triangleAt();
    for (const auto& other : {b, c}) other->setVertexArray(a->getVertexArray());
    optimize(over({staticOver(alongX, {a, c}), staticOver(alongY, {b})}), flatten);
    EXPECT_EQ(verticesOf(a)[0], Vec3(10, 0, 0));
    EXPECT_EQ(verticesOf(b)[0], Vec3(0, 20, 0));
    EXPECT_EQ(a->getVertexArray(), c->getVertexArray());
}

TEST(FlattenTransforms, GivesNormalsTheInverseTranspose)
{
    const auto triangle = triangleAt();
    const Vec3 slanted(0.6f, 0, 0.8f);
    triangle->setNormalArray(new osg::Vec3Array(osg::Array::BIND_OVERALL, 1, &slanted));
    optimize(over({staticOver(Matrix::scale(-3, 1, 4), {triangle})}), flatten);
    EXPECT_CLOSE(static_cast<osg::Vec3Array*>(triangle->getNormalArray())->at(0), Vec3(-1, 0, 1) / std::sqrt(2.0f));
    EXPECT_EQ(worldCorners(triangle), (Corners{{0, 0, 0}, {-3, 0, 0}, {0, 1, 0}}));
}

TEST(FlattenTransforms, ScalesDistancesButNotPixelSizes)
{
    const auto byDistance = lodOf(triangleAt(), 20, 400), bySize = lodOf(triangleAt(), 20, 400);
    bySize->setRangeMode(osg::LOD::PIXEL_SIZE_ON_SCREEN);
    bySize->setCenter({1, 0, 0});
    bySize->setRadius(2);
    optimize(over({staticOver(Matrix::scale(10, 10, 10), {byDistance, bySize})}), flatten);
    EXPECT_EQ(byDistance->getRangeList().at(0), osg::LOD::MinMaxPair(200, 4000));
    EXPECT_EQ(bySize->getRangeList().at(0), osg::LOD::MinMaxPair(20, 400));
    EXPECT_CLOSE(bySize->getBound(), Vec3(10, 0, 0), 20);
}

TEST(FlattenTransforms, KeepsOrCopiesWhatIsReachedWithDifferentMatrices)
{
    for (const unsigned option : {flatten, flattenCopying})
    {
        const auto shared = geodeOf({triangleAt()}), own = geodeOf({triangleAt()});
        const auto root = over({staticOver(alongX, {shared}), staticOver(alongY, {shared}), staticOver(alongY, {own})});
        const Corners before = worldCorners(root);
        optimize(root, option);
        EXPECT_EQ(worldCorners(root), before);
        EXPECT_EQ(allOf<osg::Transform>(root).size(), option == flatten ? 2u : 0u);
        EXPECT_EQ(allOf<osg::Geode>(root).at(2), own.get());
    }
}

TEST(FlattenTransforms, DoesNotMoveWhatAnotherSceneShows)
{
    for (const unsigned option : {flatten, flattenCopying})
    {
        const auto shared = geodeOf({triangleAt()});
        const auto other = over({shared}), root = over({staticOver(alongX, {shared})});
        optimize(root, option);
        EXPECT_EQ(worldCorners(other)[0], Vec3());
        EXPECT_EQ(worldCorners(root)[0], Vec3(10, 0, 0));
    }
}

TEST(FlattenTransforms, KeepsATransformThatCannotBeBaked)
{
    using Edit = std::function<void(osg::MatrixTransform&)>;
    const auto adding = [](osg::Node* node) -> Edit {
        return [held = ref_ptr<osg::Node>(node)](auto& transform) { transform.addChild(held); };
    };
    const auto withMode = [](const char* input) -> Edit {
        const ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("reader");
        mode->addInput("vec4", input);
        return [mode](auto& t) { t.getParent(0)->getOrCreateStateSet()->setAttribute(new osg::ShaderAttribute(mode)); };
    };
    const std::vector<std::pair<const char*, Edit>> reasons = {
        {"unspecified", [](auto& t) { t.setDataVariance(osg::Object::UNSPECIFIED); }},
        {"absolute", [](auto& t) { t.setReferenceFrame(osg::Transform::ABSOLUTE_RF); }},
        {"callback", [](auto& t) { t.setUpdateCallback(new osg::NodeCallback); }},
        {"singular", [](auto& t) { t.setMatrix(Matrix::scale(1, 0, 1)); }},
        {"projective", [](auto& t) { t.setMatrix(Matrix::perspective(60, 1, 1, 10)); }},
        {"far", [](auto& t) { t.setMatrix(Matrix::translate(6378137, 0, 0)); }},
        {"light", adding(new osg::LightSource)},
        {"paged", adding(new osg::PagedLOD)},
        {"proxy", adding(new osg::ProxyNode)},
        {"shape", adding(new osg::ShapeDrawable(new osg::Box))},
        {"moving child", adding(new osg::MatrixTransform)},
        {"uneven LOD", [](auto& t) { t.setMatrix(Matrix::scale(1, 2, 1)), t.addChild(lodOf(triangleAt(), 0, 1)); }},
        {"texgen", [](auto& t) { t.getOrCreateStateSet()->setTextureAttributeAndModes(0, new osg::TexGen); }},
        {"mode above", withMode("objectPosition")},
        {"program in a slot",
         [](osg::MatrixTransform& t) {
             const ref_ptr<osg::Program> program = new osg::Program;
             program->addShader(new osg::Shader(osg::Shader::VERTEX, "void main() {}"));
             const auto table = over<osg::StateSetSwitchNode>({triangleAt()});
             table->setNumSlots(4);
             table->getOrCreateSlotStateSet(2)->setAttribute(program);
             t.addChild(table);
         }},
    };
    const auto isKeptAfter = [](const Edit& edit, unsigned option) {
        const auto triangle = triangleAt();
        const auto transform = staticOver(alongX, {triangle});
        const auto root = over({transform});
        edit(*transform);
        optimize(root, option);
        return root->getChild(0) == transform.get() && verticesOf(triangle)[0] == Vec3();
    };
    for (const unsigned option : {flatten, flattenCopying})
    {
        for (const auto& [name, edit] : reasons) EXPECT_TRUE(isKeptAfter(edit, option)) << name;
        EXPECT_FALSE(isKeptAfter(withMode("color"), option));
    }
}

TEST(FlattenTransforms, FoldsTransformsThatStayIntoOne)
{
    const auto inner = staticOver(Matrix::scale(2, 2, 2), {new osg::LightSource});
    const auto root = over({staticOver(alongX, {staticOver(alongY, {inner})})});
    optimize(root, flatten);
    EXPECT_EQ(root->getChild(0), inner.get());
    EXPECT_EQ(inner->getMatrix(), Matrix::scale(2, 2, 2) * alongY * alongX);
}

TEST(FlattenTransforms, DoesNotFoldIntoASharedOrAbsoluteChild)
{
    const auto shared = staticOver(alongY, {new osg::LightSource}), absolute = staticOver(alongY, {triangleAt()});
    absolute->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    optimize(over({staticOver(alongX, {shared}), shared, staticOver(alongX, {absolute})}), flatten);
    EXPECT_EQ(shared->getMatrix(), alongY);
    EXPECT_EQ(absolute->getMatrix(), alongY);
}

TEST(FlattenTransforms, FlattensALongChain)
{
    for (const unsigned option : {flatten, flattenCopying})
    {
        const auto triangle = triangleAt();
        ref_ptr<osg::Node> chain = triangle;
        for (int i = 0; i < 2000; ++i) chain = staticOver(Matrix::translate(1, 0, 0), {chain});
        const auto root = over({std::exchange(chain, nullptr)});
        optimize(root, option | Optimizer::REMOVE_REDUNDANT_NODES);
        EXPECT_EQ(root->getChild(0), triangle.get());
        EXPECT_EQ(verticesOf(triangle)[0], Vec3(2000, 0, 0));
    }
}

TEST(FlattenBillboards, JoinsPureTranslationsOnly)
{
    const ref_ptr<osg::Billboard> tree = new osg::Billboard;
    tree->addDrawable(triangleAt(), {0, 0, 1});
    tree->setNormal(osg::X_AXIS);
    const auto scaled = staticOver(Matrix::scale(2, 2, 2), {tree}), masked = staticOver(alongX, {tree});
    masked->setNodeMask(1);
    const auto root = over({scaled, masked, staticOver(alongX, {tree}), staticOver(alongY, {tree})});
    optimize(root, Optimizer::FLATTEN_BILLBOARDS);

    ASSERT_EQ(root->getNumChildren(), 3u);
    const auto& forest = dynamic_cast<osg::Billboard&>(*root->getChild(2));
    EXPECT_EQ(forest.getPositionList(), (Corners{{10, 0, 1}, {0, 20, 1}}));
    EXPECT_EQ(forest.getNormal(), osg::X_AXIS);
    EXPECT_EQ(tree->getNumDrawables(), 1u);
}

} // namespace
} // namespace optimizerTest
