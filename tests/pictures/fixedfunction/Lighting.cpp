#include "Swatch.h"

#include <osg/Light>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/Material>

#include <cmath>

namespace fixedFunctionTests::lighting
{
using osg::Material;
constexpr auto bothFaces = Material::FRONT_AND_BACK;

/// Lighting is per vertex, so the quad is made about as small as the pixel that is read. Nothing is lit at first, the
/// scene has no ambient light, and the material is white, matt and without ambient.
struct LitSwatch : Swatch
{
    LitSwatch() : Swatch(test::makeQuad(0.07f, underPixel(32, 32)))
    {
        quad->setCullingActive(false);
        model->setAmbientIntensity(Vec4());
        material->setAmbient(bothFaces, Vec4());
        material->setDiffuse(bothFaces, Vec4(1, 1, 1, 1));
        state().setAttribute(model.get());
        state().setAttribute(material.get());
        state().setMode(GL_LIGHT0, StateAttribute::OFF);
    }

    /// White, and diffuse only.
    osg::Light& addLight(int number, const Vec4& position, const Matrix& placement = Matrix())
    {
        ref_ptr<osg::Light> light = new osg::Light(number);
        light->setPosition(position);
        light->setAmbient(Vec4());
        light->setDiffuse(Vec4(1, 1, 1, 1));
        light->setSpecular(Vec4());

        ref_ptr<osg::LightSource> source = new osg::LightSource;
        source->setLight(light.get());
        ref_ptr<osg::MatrixTransform> holder = new osg::MatrixTransform(placement);
        holder->addChild(source.get());
        root->addChild(holder.get());
        state().setMode(GL_LIGHT0 + number, StateAttribute::ON);
        lights.push_back(light);
        return *light;
    }

    /// A light that gives only a highlight, on a material that takes it.
    osg::Light& addHighlight(const Vec4& position, float shininess)
    {
        material->setSpecular(bothFaces, Vec4(1, 1, 1, 1));
        material->setShininess(bothFaces, shininess);
        osg::Light& light = addLight(1, position);
        light.setDiffuse(Vec4());
        light.setSpecular(Vec4(1, 1, 1, 1));
        return light;
    }

    void setColor(const Vec4& color) const
    {
        const Vec4 colors[] = {color, color, color, color};
        quad->setColorArray(new osg::Vec4Array(4, colors), osg::Array::BIND_PER_VERTEX);
    }

    /// Shows the back of the quad, on the same pixel.
    void turnAround() const
    {
        transform->setMatrix(Matrix::translate(-center) * Matrix::rotate(osg::PI, osg::Y_AXIS) *
                             Matrix::translate(center));
    }

    /// A point that far from the quad.
    Vec4 at(float x, float y, float z) const { return Vec4(center + Vec3(x, y, z), 1); }

    Vec3 center = underPixel(32, 32);
    ref_ptr<Material> material = new Material;
    ref_ptr<osg::LightModel> model = new osg::LightModel;
    std::vector<ref_ptr<osg::Light>> lights;
};

/// One light's term of the lighting equation of OpenGL 2.1, section 2.14.1, in world space.
Vec3 contribution(const LitSwatch& swatch, const osg::Light& light, const Vec3& normal)
{
    const bool local = light.getPosition().w() != 0;
    const Vec3 toLight = local ? rgb(light.getPosition()) - swatch.center : rgb(light.getPosition());
    const float d = toLight.length();
    const Vec3 l = unit(toLight);
    float weight = 1;
    if (local)
        weight /=
            light.getConstantAttenuation() + light.getLinearAttenuation() * d + light.getQuadraticAttenuation() * d * d;
    if (light.getSpotCutoff() != 180)
    {
        const float along = -l * unit(light.getDirection());
        weight *= along >= std::cos(osg::DegreesToRadians(light.getSpotCutoff()))
                      ? std::pow(along, light.getSpotExponent())
                      : 0;
    }

    const Material& material = *swatch.material;
    const Vec3 halfway = unit(l + (swatch.model->getLocalViewer() ? unit(eye - swatch.center) : osg::Z_AXIS));
    const float diffuse = std::max(normal * l, 0.0f);
    const float specular =
        diffuse > 0 ? std::pow(std::max(normal * halfway, 0.0f), material.getShininess(bothFaces)) : 0;
    return (times(rgb(material.getAmbient(bothFaces)), rgb(light.getAmbient())) +
            times(rgb(material.getDiffuse(bothFaces)), rgb(light.getDiffuse())) * diffuse +
            times(rgb(material.getSpecular(bothFaces)), rgb(light.getSpecular())) * specular) *
           weight;
}

void addRandomLight(LitSwatch& swatch, int number, Dice& dice)
{
    const Vec3 position = dice.vector(-3, 3) + Vec3(0, 0, 6);
    osg::Light& light = swatch.addLight(number, Vec4(position, dice.pick({0.0f, 1.0f, 1.0f})));
    light.setAmbient(dice.color(0.1f));
    light.setDiffuse(dice.color(0.3f));
    light.setSpecular(dice.color(0.3f));
    light.setLinearAttenuation(dice.pick({0.0f, 0.1f}));
    light.setQuadraticAttenuation(dice.pick({0.0f, 0.02f}));
    light.setDirection(dice.vector(-1, 1) - position);
    light.setSpotCutoff(dice.pick({180.0f, 60.0f}));
    light.setSpotExponent(dice.real(0, 8));
}

struct LightingTest : test::CanvasTest
{
    template<class Color> testing::AssertionResult shows(const Color& expected)
    {
        canvas.draw(swatch.root.get());
        return test::pixelIs(canvas, 32, 32, expected);
    }

    LitSwatch swatch;
};
TEST_ON_ALL_PROFILES(LightingTest);

TEST_P(LightingTest, HeadLightGivesNineTenthsOfTheVertexColour)
{
    canvas.draw(test::makeQuad(Vec4(1, 0.5f, 0.25f, 0.6f)).get());
    EXPECT_PIXEL(canvas, 32, 32, Vec4(0.9f, 0.45f, 0.225f, 0.6f));
}

TEST_P(LightingTest, WithoutLightsEmissionAndSceneAmbientRemain)
{
    swatch.material->setEmission(bothFaces, Vec4(0.3f, 0, 0.1f, 0));
    swatch.material->setAmbient(bothFaces, Vec4(0.5f, 1, 0, 0));
    swatch.material->setDiffuse(bothFaces, Vec4(1, 1, 1, 0.4f));
    swatch.model->setAmbientIntensity(Vec4(0.4f, 0.6f, 1, 1));
    EXPECT_TRUE(shows(Vec4(0.5f, 0.6f, 0.1f, 0.4f)));
}

TEST_P(LightingTest, DirectionalLightFollowsTheCosineAndIsNotAttenuated)
{
    swatch.addLight(0, Vec4(4, 0, 3, 0)).setConstantAttenuation(5);
    EXPECT_TRUE(shows(grey(0.6f)));
}

TEST_P(LightingTest, PointLightIsAttenuatedWithItsAmbient)
{
    swatch.material->setAmbient(bothFaces, Vec4(1, 0, 0, 1));
    osg::Light& light = swatch.addLight(3, swatch.at(0, 0, 4));
    light.setAmbient(Vec4(0.5f, 0.5f, 0.5f, 1));
    light.setConstantAttenuation(0.5f);
    light.setLinearAttenuation(0.25f);
    light.setQuadraticAttenuation(0.0625f);
    EXPECT_TRUE(shows(Vec3(1.5f, 1, 1) / 2.5f));
}

TEST_P(LightingTest, HomogeneousPositionIsDividedByW)
{
    swatch.addLight(1, swatch.at(4, 0, 3) * 2).setLinearAttenuation(0.2f);
    EXPECT_TRUE(shows(grey(0.6f / 2)));
}

TEST_P(LightingTest, SpotFallsOffByItsExponentAndEndsAtItsCone)
{
    osg::Light& light = swatch.addLight(7, swatch.at(0, 0, 8));
    light.setDirection(Vec3(3, 0, -4)); // 36.9 degrees away from the quad
    light.setSpotExponent(2);
    light.setSpotCutoff(40);
    EXPECT_TRUE(shows(grey(0.64f)));
    light.setSpotExponent(0);
    EXPECT_TRUE(shows(grey(1)));
    light.setSpotCutoff(34);
    EXPECT_TRUE(shows(grey(0)));
    light.setSpotExponent(20);
    light.setSpotCutoff(180);
    EXPECT_TRUE(shows(grey(1)));
}

TEST_P(LightingTest, LightSourceTransformMovesPositionAndSpotDirection)
{
    const Matrix placement = Matrix::rotate(osg::PI_2, osg::Y_AXIS) * Matrix::translate(swatch.center);
    osg::Light& light = swatch.addLight(2, Vec4(-3, 0, 4, 1), placement); // (4, 0, 3) from the quad
    light.setDirection(Vec3(3, 0, -4));
    light.setSpotCutoff(10);
    EXPECT_TRUE(shows(grey(0.6f)));
}

TEST_P(LightingTest, HighlightUsesTheHalfwayVector)
{
    swatch.addHighlight(Vec4(4, 0, 3, 0), 6); // the cosine to the halfway vector is sqrt(0.8)
    EXPECT_TRUE(shows(grey(0.8f * 0.8f * 0.8f)));
}

TEST_P(LightingTest, ShininessZeroGivesAFullHighlightOnTheLitSideOnly)
{
    osg::Light& light = swatch.addHighlight(Vec4(1, 0, 0.1f, 0), 0);
    EXPECT_TRUE(shows(grey(1)));
    light.setPosition(Vec4(1, 0, -0.1f, 0));
    EXPECT_TRUE(shows(grey(0)));
}

TEST_P(LightingTest, LocalViewerMovesTheHighlight)
{
    swatch.center = underPixel(60, 32);
    swatch.transform->setMatrix(Matrix::translate(swatch.center - underPixel(32, 32)));
    swatch.model->setLocalViewer(true);
    const osg::Light& light = swatch.addHighlight(Vec4(0, 0, 1, 0), 40);
    const Vec3 expected = contribution(swatch, light, osg::Z_AXIS);
    ASSERT_LT(expected.x(), 0.7f);
    canvas.draw(swatch.root.get());
    EXPECT_PIXEL(canvas, 60, 32, expected);
}

TEST_P(LightingTest, SeparateSpecularIsAddedAfterTexturing)
{
    osg::Light& light = swatch.addHighlight(Vec4(0, 0, 1, 0), 1);
    light.setDiffuse(Vec4(0.5f, 0.5f, 0.5f, 1));
    light.setSpecular(Vec4(0.3f, 0.3f, 0.3f, 1));
    swatch.state().setTextureAttributeAndModes(0, solidTexture(Vec4(1, 0.4f, 0, 1)).get());
    EXPECT_TRUE(shows(Vec3(0.8f, 0.32f, 0)));
    swatch.model->setColorControl(osg::LightModel::SEPARATE_SPECULAR_COLOR);
    EXPECT_TRUE(shows(Vec3(0.8f, 0.5f, 0.3f)));
}

TEST_P(LightingTest, LitColourIsClampedBeforeTexturing)
{
    swatch.addLight(0, Vec4(0, 0, 1, 0)).setDiffuse(Vec4(3, 3, 3, 1));
    swatch.state().setTextureAttributeAndModes(0, solidTexture(Vec4(0.2f, 0.2f, 0.2f, 1)).get());
    EXPECT_TRUE(shows(grey(0.2f)));
}

TEST_P(LightingTest, BackFacesShowTheFrontColourUnlessTwoSided)
{
    swatch.material->setEmission(Material::FRONT, Vec4(0.2f, 0, 0, 1));
    swatch.material->setDiffuse(Material::BACK, Vec4(0, 1, 0.5f, 0.4f));
    swatch.addLight(0, Vec4(4, 0, 3, 0));
    swatch.turnAround();
    EXPECT_TRUE(shows(Vec4(0.2f, 0, 0, 1)));
    swatch.model->setTwoSided(true);
    EXPECT_TRUE(shows(Vec4(0, 0.6f, 0.3f, 0.4f)));
}

TEST_P(LightingTest, TwoSidedLightingChoosesByWindingNotByNormal)
{
    swatch.model->setTwoSided(true);
    swatch.material->setEmission(Material::FRONT, Vec4(0.2f, 0, 0, 1));
    swatch.addLight(0, Vec4(0, 0, 1, 0));
    swatch.setNormal(-osg::Z_AXIS);
    EXPECT_TRUE(shows(Vec3(0.2f, 0, 0)));
}

TEST_P(LightingTest, ScaleChangesNormalsUnlessTheyAreRescaledOrNormalised)
{
    swatch.addLight(0, Vec4(0, 0, 1, 0));
    swatch.transform->setMatrix(Matrix::scale(2, 2, 2));
    swatch.setNormal(Vec3(0, 0, 0.8f));
    EXPECT_TRUE(shows(grey(0.4f)));
    swatch.state().setMode(GL_RESCALE_NORMAL, StateAttribute::ON);
    EXPECT_TRUE(shows(grey(0.8f)));
    swatch.state().setMode(GL_NORMALIZE, StateAttribute::ON);
    EXPECT_TRUE(shows(grey(1)));
}

TEST_P(LightingTest, NormalsTakeTheInverseTranspose)
{
    swatch.addLight(0, Vec4(1, 0, 0, 0));
    swatch.transform->setMatrix(Matrix::scale(4, 1, 1));
    swatch.setNormal(Vec3(0.8f, 0, 0.6f));
    EXPECT_TRUE(shows(grey(0.2f)));
}

TEST_P(LightingTest, ZeroNormalGivesAmbientOnlyWhenNormalised)
{
    swatch.material->setAmbient(bothFaces, Vec4(1, 1, 1, 1));
    swatch.addLight(0, Vec4(0, 0, 1, 0)).setAmbient(Vec4(0.3f, 0.3f, 0.3f, 1));
    swatch.state().setMode(GL_NORMALIZE, StateAttribute::ON);
    swatch.setNormal(Vec3());
    EXPECT_TRUE(shows(grey(0.3f)));
}

TEST_P(LightingTest, TrackedTermsFollowTheVertexColour)
{
    // Ambient reaches only red, diffuse only green and specular only blue.
    const Vec4 own(0.2f, 0.2f, 0.2f, 1);
    const std::pair<Material::ColorMode, Vec4> cases[] = {
        {Material::OFF, {0.2f, 0.2f, 0.2f, 1}},        {Material::AMBIENT, {0.7f, 0.2f, 0.2f, 1}},
        {Material::DIFFUSE, {0.2f, 0.6f, 0.2f, 0.4f}}, {Material::SPECULAR, {0.2f, 0.2f, 0.5f, 1}},
        {Material::EMISSION, {0.9f, 0.8f, 0.7f, 1}},   {Material::AMBIENT_AND_DIFFUSE, {0.7f, 0.6f, 0.2f, 0.4f}}};
    for (const bool back : {false, true})
        for (const auto& [mode, expected] : cases)
        {
            swatch = LitSwatch();
            osg::Light& light = swatch.addHighlight(Vec4(0, 0, 1, 0), 1);
            light.setAmbient(Vec4(1, 0, 0, 1));
            light.setDiffuse(Vec4(0, 1, 0, 1));
            light.setSpecular(Vec4(0, 0, 1, 1));
            swatch.material->setAmbient(bothFaces, own);
            swatch.material->setDiffuse(bothFaces, own);
            swatch.material->setSpecular(bothFaces, own);
            swatch.material->setColorMode(mode);
            swatch.setColor(Vec4(0.7f, 0.6f, 0.5f, 0.4f));
            swatch.model->setTwoSided(back);
            if (back) swatch.turnAround();
            EXPECT_TRUE(shows(expected)) << "mode " << mode << (back ? " from behind" : "");
        }
}

TEST_P(LightingTest, UnlitGeometryWithoutColoursShowsTheMaterial)
{
    swatch.state().setMode(GL_LIGHTING, StateAttribute::OFF);
    swatch.material->setDiffuse(Material::FRONT, Vec4(0.1f, 0.5f, 0.9f, 0.7f));
    swatch.material->setEmission(Material::FRONT, Vec4(0.6f, 0.2f, 0, 1));
    EXPECT_TRUE(shows(Vec4(0.1f, 0.5f, 0.9f, 0.7f)));
    swatch.material->setColorMode(Material::EMISSION);
    EXPECT_TRUE(shows(Vec4(0.6f, 0.2f, 0, 1)));
}

TEST_P(LightingTest, RandomLightsMatchTheLightingEquation)
{
    for (unsigned seed = 1; seed <= 8; ++seed)
    {
        Dice dice(seed);
        swatch = LitSwatch();
        Material& material = *swatch.material;
        material.setAmbient(bothFaces, dice.color());
        material.setDiffuse(bothFaces, dice.color());
        material.setSpecular(bothFaces, dice.color());
        material.setEmission(bothFaces, dice.color(0.2f));
        material.setShininess(bothFaces, dice.real(0, 30));
        swatch.model->setLocalViewer(seed % 2 == 0);
        const Vec3 normal = unit(dice.vector(-0.5f, 0.5f) + osg::Z_AXIS);
        swatch.setNormal(normal);
        // The first scene has all eight lights; the others have gaps.
        for (int number = 0; number < 8; ++number)
            if (seed == 1 || dice.pick({true, false})) addRandomLight(swatch, number, dice);

        Vec3 sum = rgb(material.getEmission(bothFaces));
        for (const auto& light : swatch.lights) sum += contribution(swatch, *light, normal);
        EXPECT_TRUE(shows(Vec4(sum, material.getDiffuse(bothFaces).a()))) << "seed " << seed;
    }
}
} // namespace fixedFunctionTests::lighting
