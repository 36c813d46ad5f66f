// Each formula is worked out here in the space in which OpenSceneGraph states it, for a small patch at the centre.
#include "Scenes.h"

#include <random>

namespace fx_test
{
namespace
{
const Vec3 eye(0, 0, 10);

Vec3 xyz(const Vec4& v) { return {v.x(), v.y(), v.z()}; }

class ShadingEffects : public EffectPicture
{
protected:
    ShadingEffects()
    {
        material->setDiffuse(osg::Material::FRONT_AND_BACK, Vec4(1, 0.5f, 0.25f, 0.8f));
        patch->getOrCreateStateSet()->setAttribute(material);
        patch->setTexCoordArray(1, patch->getTexCoordArray(0));
    }

    /// Chooses a normal, a placing of the patch, and a light in world space that every other time is a point.
    void shuffle()
    {
        const auto between = [&](float low, float high) { return low + (high - low) * float(dice() % 1000) / 1000; };
        const auto upward = [&] { return unit(Vec3{between(-1, 1), between(-1, 1), between(0.2f, 1)}); };
        normal = upward();
        setNormal(*patch, normal);
        const double scale = between(0.9f, 1.1f);
        model = osg::Matrix::scale(scale, scale, scale) * osg::Matrix::rotate(between(0, 6), osg::Z_AXIS) *
                osg::Matrix::translate(center);
        isPoint = !isPoint;
        const Vec3 direction = upward();
        light().setPosition(isPoint ? Vec4(direction * 6, 1) : Vec4(direction * 0.9f, 0));
    }

    template<class Effect> osg::ref_ptr<Effect> effectOnPatch()
    {
        auto effect = over<Effect>(patch);
        effect->setLightNumber(1);
        return effect;
    }

    Vec4 lightInEyeSpace() { return light().getPosition() * canvas.camera().getViewMatrix(); }
    Vec3 eyeNormal() const { return osg::Matrix::transform3x3(osg::Matrix::inverse(model), normal); }
    Vec3 toWorld(const Vec3& vector) const { return osg::Matrix::transform3x3(vector, model); }

    /// The middle of pixel (32, 32).
    const Vec3 center{0.0625f, 0.0625f, 0};
    osg::ref_ptr<osg::Geometry> patch = test::makeQuad(Vec4(green, 1), 0.1f);
    osg::ref_ptr<osg::Material> material = new osg::Material;
    std::mt19937 dice{7};
    Vec3 normal;
    osg::Matrix model;
    bool isPoint = true;
};
TEST_ON_ALL_PROFILES(ShadingEffects);

float ramp(float u) { return (1 + std::floor(std::sqrt(std::clamp(std::floor(16 * u), 0.0f, 15.0f)))) / 5; }

TEST_P(ShadingEffects, CartoonFollowsItsFormula)
{
    light().setDiffuse(Vec4(0.9f, 1, 1, 0.5f));
    patch->getStateSet()->setTextureAttributeAndModes(0, solidTexture(blue));
    const auto cartoon = effectOnPatch<osgFX::Cartoon>();
    std::set<float> bands;
    for (int i = 0; i < 40; ++i)
    {
        shuffle();
        show(moved(cartoon, model));
        const Vec4 l = lightInEyeSpace();
        const Vec3 e = eye * osg::Matrix::inverse(model);
        const float band = ramp((xyz(l) * eyeNormal() + l.w() * (1 + normal * e)) / l.length());
        bands.insert(band);
        EXPECT_PIXEL(canvas, 32, 32, Vec4(Vec3(0.9f, 0.5f, 0.25f) * band, 0.4f)) << "case " << i;
    }
    EXPECT_EQ(bands.size(), 4u);
}

TEST_P(ShadingEffects, CartoonsSecondTechniqueIsGreyAndAimsAtPointLights)
{
    const auto cartoon = effectOnPatch<osgFX::Cartoon>();
    cartoon->selectTechnique(1);
    for (int i = 0; i < 12; ++i)
    {
        shuffle();
        show(moved(cartoon, model));
        const Vec3 toLight = unit(xyz(light().getPosition()) - (isPoint ? center : Vec3()));
        EXPECT_PIXEL(canvas, 32, 32, Vec4(white * ramp(toLight * unit(eyeNormal())), 1)) << "case " << i;
    }
}

/// The default map, filtered linearly, with a black border.
Vec3 defaultMapAt(float s, float t)
{
    const float x = saturate(s) * 16 - 0.5f, y = saturate(t) * 16 - 0.5f;
    Vec3 sum;
    for (int i = 0; i < 16; ++i)
        for (int j = 0; j < 16; ++j)
        {
            const float a = 10 * float(j) / 15, g = 0.75f * float(i) / 15;
            const Vec3 texel(saturate(g + 0.2f * std::pow(std::cos(a), 3.0f)), g,
                             saturate(g + 0.2f * std::pow(std::sin(a), 3.0f)));
            sum += texel * saturate(1 - std::abs(x - float(j))) * saturate(1 - std::abs(y - float(i)));
        }
    return sum;
}

TEST_P(ShadingEffects, AnisotropicLightingFollowsItsFormula)
{
    patch->getStateSet()->setTextureAttributeAndModes(0, solidTexture(blue));
    const auto effect = effectOnPatch<osgFX::AnisotropicLighting>();
    for (int i = 0; i < 16; ++i)
    {
        shuffle();
        show(moved(effect, model));
        const Vec4 l = light().getPosition(), halfway = unit(Vec4(unit(eye - center), 0) + unit(l));
        const Vec3 expected = defaultMapAt(xyz(halfway) * toWorld(normal), xyz(l) * toWorld(normal));
        EXPECT_PIXEL(canvas, 32, 32, Vec4(expected, 1), 3) << "case " << i;
    }

    effect->setLightingMap(solidTexture(yellow)->getImage());
    setNormal(*patch, Vec3(0, 0, 0.5f));
    light().setPosition(Vec4(0, 0, 1, 0));
    show(effect);
    EXPECT_TRUE(centerIs(yellow));
}

TEST_P(ShadingEffects, SpecularHighlightsAddToTheLitColour)
{
    const auto effect = effectOnPatch<osgFX::SpecularHighlights>();
    effect->setSpecularColor(Vec4(0.2f, 0.5f, 1, 0));
    effect->setSpecularExponent(2);
    sceneState().setMode(GL_NORMALIZE, StateAttribute::ON);
    for (int i = 0; i < 12; ++i)
    {
        shuffle();
        show(moved(patch, model));
        const Vec3 lit = Vec3(canvas.pixel(32, 32).r(), canvas.pixel(32, 32).g(), canvas.pixel(32, 32).b()) / 255;
        show(moved(effect, model));
        const Vec3 sight = unit(center - eye), n = unit(eyeNormal()), reflection = sight - n * 2 * (n * sight);
        const float strength = std::pow(saturate(reflection * unit(xyz(lightInEyeSpace()))), 2.0f);
        EXPECT_PIXEL(canvas, 32, 32, Vec4(lit + Vec3(0.2f, 0.5f, 1) * strength, 0.8f)) << "case " << i;
    }
}

TEST_P(ShadingEffects, AHighlightTakesThePlaceOfItsUnit)
{
    const auto effect = over<osgFX::SpecularHighlights>(test::makeQuad(Vec4(0, 0, 0, 1), 0.2f));
    effect->getOrCreateStateSet()->setTextureAttributeAndModes(1, solidTexture(yellow));
    for (const auto& [textureUnit, expected] : {std::pair(0, yellow), {1, white}, {2, white}})
    {
        effect->setTextureUnit(textureUnit);
        show(effect);
        EXPECT_TRUE(centerIs(expected)) << "unit " << textureUnit;
    }
}

TEST_P(ShadingEffects, BumpMappingFollowsItsFormulas)
{
    const Vec3 m(0.2f, -0.2f, 1), diffuse(0.8f, 0.6f, 0.4f), specular(0.1f, 0.2f, 0.4f);
    light().setAmbient(Vec4(0.5f, 0.5f, 0.5f, 1));
    light().setSpecular(Vec4(1, 1, 1, 1));
    material->setSpecular(osg::Material::FRONT_AND_BACK, Vec4(specular, 1));
    material->setShininess(osg::Material::FRONT_AND_BACK, 3);
    const auto effect = effectOnPatch<osgFX::BumpMapping>();
    effect->setOverrideNormalMapTexture(solidTexture((m + white) / 2).get());
    patch->getStateSet()->setTextureAttribute(1, solidTexture(diffuse));
    patch->getStateSet()->setTextureAttributeAndModes(3, solidTexture(blue));
    effect->prepareChildren();
    for (int i = 0; i < 10; ++i)
    {
        shuffle();
        const auto facing = [&](const Vec3& direction) {
            // The patch's tangent space is its object space.
            Vec3 inFrame = osg::Matrix::transform3x3(model, direction);
            for (float& component : inFrame._v) component = std::clamp(component, -1.0f, 1.0f);
            return saturate(m * inFrame);
        };
        const Vec3 smooth = unit(toWorld(normal));
        const Vec3 l = unit(xyz(light().getPosition())), h = unit(l + unit(eye - center));
        effect->selectTechnique(0);
        show(moved(effect, model));
        EXPECT_TRUE(centerIs(diffuse * (0.1f + saturate(smooth * l * 4) * facing(l)) +
                                 specular * saturate(smooth * h * 4) * std::pow(facing(h), 3.0f),
                             4))
            << "case " << i;

        effect->selectTechnique(1);
        show(moved(effect, model));
        const Vec3 fromEye = xyz(lightInEyeSpace());
        EXPECT_TRUE(centerIs(diffuse * facing(unit(fromEye)) * saturate(eyeNormal() * fromEye * 8), 3)) << "case " << i;
    }
}

TEST_P(ShadingEffects, BumpMappingWithNoTangentsOrMapsIsSmoothAndWhite)
{
    setNormal(*slab, Vec3(0.8f, 0, 0.6f));
    show(over<osgFX::BumpMapping>(slab));
    EXPECT_TRUE(centerIs(white * 0.6f));
}

TEST_P(ShadingEffects, MultiTextureControlBlendsByWeight)
{
    const auto control = over<osgFX::MultiTextureControl>(test::makeQuad(Vec4(white, 1)));
    for (const auto& [textureUnit, color] : {std::pair(0, red), {1, green}})
        control->getOrCreateStateSet()->setTextureAttributeAndModes(textureUnit, solidTexture(color));
    control->setTextureWeight(1, 0.25f);
    show(control);
    EXPECT_TRUE(centerIs(green * 0.9f));

    control->setTextureWeight(0, 0.75f);
    show(control);
    EXPECT_TRUE(centerIs(Vec3(0.75f, 0.25f, 0) * 0.9f));

    sceneState().setTextureAttributeAndModes(2, solidTexture(blue));
    control->setTextureWeight(2, 1);
    show(control);
    EXPECT_TRUE(centerIs(Vec3(0.375f, 0.125f, 0.5f) * 0.9f));

    control->setUseTexEnvCombine(false);
    show(control);
    EXPECT_TRUE(centerIs(Vec3()));
}
} // namespace
} // namespace fx_test
