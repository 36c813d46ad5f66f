// The passes that edit StateSets and textures.
#include "Scenes.h"
#include "support/Near.h"

#include <osg/ImageSequence>
#include <osg/PagedLOD>
#include <osg/ShaderMode>
#include <osg/StateSetSwitchNode>
#include <osg/TexMat>

#include <functional>

namespace optimizerTest
{
namespace
{

using Attribute = osg::StateAttribute;
const osg::Vec3ub redTexel(255, 0, 0), greenTexel(0, 255, 0), blueTexel(0, 0, 255);

ref_ptr<osg::Node> nodeWith(const ref_ptr<osg::StateSet>& state)
{
    ref_ptr<osg::Node> node = new osg::Node;
    node->setStateSet(state);
    return node;
}

osg::Texture2D* textureOn(const ref_ptr<osg::Node>& node)
{
    return dynamic_cast<osg::Texture2D*>(node->getStateSet()->getTextureAttribute(0, Attribute::TEXTURE));
}

/// What the middle of a square shows.
osg::Vec4 middleTexelOf(const ref_ptr<osg::Geometry>& square)
{
    const auto coordinate = [&](int i) {
        return Vec3(static_cast<osg::Vec2Array&>(*square->getTexCoordArray(0))[i], 0);
    };
    Vec3 middle = (coordinate(0) + coordinate(2)) / 2;
    if (const auto* texMat = square->getStateSet()->getTextureAttribute(0, Attribute::TEXMAT))
        middle = middle * static_cast<const osg::TexMat*>(texMat)->getMatrix();
    return textureOn(square)->getImage()->getColor(middle);
}

TEST(ShareState, SharesEqualStateSetsAndKeepsFlags)
{
    const auto a = nodeWith(shinyState(1)), b = nodeWith(shinyState(1)), c = nodeWith(shinyState(2));
    const auto forced = nodeWith(shinyState(1, Attribute::OVERRIDE));
    c->getStateSet()->addUniform(new osg::Uniform("tint", 1.0f));
    forced->getStateSet()->addUniform(new osg::Uniform("tint", 1.0f), Attribute::PROTECTED);
    optimize(over({a, b, c, forced}), Optimizer::SHARE_DUPLICATE_STATE);

    EXPECT_EQ(a->getStateSet(), b->getStateSet());
    EXPECT_NE(a->getStateSet(), c->getStateSet());
    EXPECT_EQ(
        *forced->getStateSet()->getAttributePair(Attribute::MATERIAL),
        osg::StateSet::RefAttributePair(a->getStateSet()->getAttribute(Attribute::MATERIAL), Attribute::OVERRIDE));
    EXPECT_EQ(*forced->getStateSet()->getUniformPair("tint"),
              osg::StateSet::RefUniformPair(c->getStateSet()->getUniform("tint"), Attribute::PROTECTED));
}

TEST(ShareState, LeavesApartWhatMayComeToDiffer)
{
    int calls = 0;
    const std::vector<std::function<void(osg::StateSet&)>> edits = {
        [](auto& s) { s.setDataVariance(osg::Object::UNSPECIFIED); },
        [](auto& s) { s.setUpdateCallback(new osg::StateSet::Callback); },
        [](auto& s) { s.getAttribute(Attribute::MATERIAL)->setDataVariance(osg::Object::DYNAMIC); },
        [](auto& s) { s.setTextureAttribute(0, new osg::Texture2D); },
        [&](auto& s) { s.setDefine("LEVEL", std::to_string(++calls)); },
        [&](osg::StateSet& s) {
            const auto texture = plainTexture(osg::Vec3ub(++calls, 0, 0));
            texture->getImage()->setFileName("same name.png");
            s.setTextureAttribute(0, texture);
        },
    };
    for (std::size_t i = 0; i < edits.size(); ++i)
    {
        const auto a = nodeWith(shinyState(1)), b = nodeWith(shinyState(1));
        for (const auto& node : {a, b}) edits[i](*node->getStateSet());
        optimize(over({a, b}), Optimizer::SHARE_DUPLICATE_STATE);
        EXPECT_NE(a->getStateSet(), b->getStateSet()) << i;
    }
}

TEST(ShareState, SharesShaderAttributesWithEqualCode)
{
    const auto tinted = [](const char* code) {
        const ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("tint");
        mode->addInput("vec4", "color");
        mode->addOutput("vec4", "color");
        mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, code);
        const auto state = shinyState(1);
        state->setAttribute(new osg::ShaderAttribute(mode));
        return nodeWith(state);
    };
    const auto a = tinted("color.r = 1.0;"), b = tinted("color.r = 1.0;"), c = tinted("color.g = 1.0;");
    optimize(over({a, b, c}), Optimizer::SHARE_DUPLICATE_STATE);
    EXPECT_EQ(a->getStateSet(), b->getStateSet());
    EXPECT_NE(a->getStateSet(), c->getStateSet());
}

TEST(ShareState, CoversEverySlotAlongWithTheSettings)
{
    const auto table = over<osg::StateSetSwitchNode>({triangleAt()});
    table->setNumSlots(4);
    const auto texture = plainTexture(redTexel);
    for (const unsigned slot : {1, 3}) table->getOrCreateSlotStateSet(slot)->setTextureAttribute(0, texture);
    table->getOrCreateSlotStateSet(2)->setUpdateCallback(new osg::StateSet::Callback);
    optimize(over({table}));

    EXPECT_FALSE(table->getSlotStateSet(0));
    EXPECT_EQ(table->getSlotStateSet(1), table->getSlotStateSet(3));
    EXPECT_EQ(table->getSlotStateSet(1)->getDataVariance(), osg::Object::STATIC);
    EXPECT_EQ(table->getSlotStateSet(2)->getDataVariance(), osg::Object::DYNAMIC);
    EXPECT_TRUE(texture->getUnRefImageDataAfterApply());
}

TEST(TextureSettings, KeepsTheImageOfAStream)
{
    const ref_ptr<osg::Texture2D> film = new osg::Texture2D(new osg::ImageSequence);
    Optimizer::TextureVisitor visitor(true, true, false, false, true, 4);
    textured(squareAt(), film)->accept(visitor);
    EXPECT_FALSE(film->getUnRefImageDataAfterApply());
    EXPECT_EQ(film->getMaxAnisotropy(), 4);
}

TEST(TextureAtlasBuilder, PacksWithMarginsThatRepeatTheEdge)
{
    const auto red = plainTexture(redTexel, 5), green = plainTexture(greenTexel, 3);
    red->getImage()->setColor({0, 0, 1, 1}, 4, 4);
    const auto repeating = plainTexture(blueTexel, 4, osg::Texture::REPEAT), large = plainTexture(blueTexel, 29);
    const auto alone = plainTexture(blueTexel);
    alone->setMaxAnisotropy(8);
    Optimizer::TextureAtlasBuilder builder;
    builder.setMaximumAtlasSize(32, 32);
    builder.setMargin(2);
    for (const auto& texture : {red, green, repeating, large, alone, red}) builder.addSource(texture.get());
    builder.buildAtlas();

    EXPECT_EQ(builder.getNumSources(), 5u);
    for (const auto& texture : {repeating, large, alone}) EXPECT_FALSE(builder.getTextureAtlas(texture.get()));
    const osg::Image* atlas = builder.getImageAtlas(red->getImage());
    ASSERT_TRUE(atlas);
    EXPECT_EQ(atlas, builder.getImageAtlas(1u));
    EXPECT_EQ(atlas->getFileName(), "atlas_0.rgb");
    EXPECT_EQ(std::pair(atlas->s(), atlas->t()), std::pair(16, 16));
    EXPECT_CLOSE(osg::Vec3d(1, 1, 0) * builder.getTextureMatrix(red.get()), osg::Vec3d(7, 7, 0) / 16);
    EXPECT_EQ(atlas->getColor(0, 0), osg::Vec4(1, 0, 0, 1));
    EXPECT_EQ(atlas->getColor(8, 8), osg::Vec4(0, 0, 1, 1));
    EXPECT_EQ(atlas->getColor(9, 0), osg::Vec4(0, 1, 0, 1));
}

TEST(TextureAtlas, RemapsSharedCoordinatesForEachUserAndSharesTheState)
{
    const auto left = textured(squareAt(), plainTexture(redTexel));
    const auto right = textured(squareAt(), plainTexture(greenTexel, 4, osg::Texture::REPEAT));
    right->setTexCoordArray(0, left->getTexCoordArray(0));
    optimize(geodeOf({left, right}), Optimizer::TEXTURE_ATLAS_BUILDER);
    EXPECT_EQ(left->getStateSet(), right->getStateSet());
    EXPECT_EQ(middleTexelOf(left), osg::Vec4(1, 0, 0, 1));
    EXPECT_EQ(middleTexelOf(right), osg::Vec4(0, 1, 0, 1));
}

TEST(TextureAtlas, UsesAMatrixWhereOneDrawableHasTwoTextures)
{
    const auto square = squareAt();
    const auto red = textured(geodeOf({square}), plainTexture(redTexel));
    const auto green = textured(geodeOf({square}), plainTexture(greenTexel));
    optimize(over({red, green}), Optimizer::TEXTURE_ATLAS_BUILDER);
    EXPECT_EQ(textureOn(red), textureOn(green));
    square->setStateSet(red->getStateSet());
    EXPECT_EQ(middleTexelOf(square), osg::Vec4(1, 0, 0, 1));
    square->setStateSet(green->getStateSet());
    EXPECT_EQ(middleTexelOf(square), osg::Vec4(0, 1, 0, 1));
}

TEST(TextureAtlas, LeavesOutATextureThatMayBeReadElsewhere)
{
    const std::vector<std::function<void(osg::Group&)>> reasons = {
        [](auto& g) { g.addChild(osg::createTexturedQuadGeometry({}, osg::X_AXIS, osg::Y_AXIS, 2, 1)); },
        [](auto& g) { g.addChild(new osg::PagedLOD); },
        [](auto& g) { g.getStateSet()->setTextureAttribute(0, new osg::TexMat); },
        [](auto& g) { g.getStateSet()->setDataVariance(osg::Object::DYNAMIC); },
        [](osg::Group& g) {
            const auto table = over<osg::StateSetSwitchNode>({squareAt()});
            table->setNumSlots(2);
            table->getOrCreateSlotStateSet(1)->setTextureAttribute(0, plainTexture(redTexel));
            g.addChild(table);
        },
    };
    for (std::size_t i = 0; i < reasons.size(); ++i)
    {
        const auto blue = plainTexture(blueTexel);
        const auto group = textured(over({squareAt()}), blue);
        reasons[i](*group);
        const auto a = textured(squareAt(), plainTexture(redTexel)), b = textured(squareAt(), plainTexture(greenTexel));
        optimize(over({group, a, b}), Optimizer::TEXTURE_ATLAS_BUILDER);
        EXPECT_EQ(textureOn(group), blue.get()) << i;
        EXPECT_EQ(textureOn(a), textureOn(b)) << i;
    }
}

} // namespace
} // namespace optimizerTest
