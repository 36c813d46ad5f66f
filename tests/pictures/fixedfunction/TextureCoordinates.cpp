#include "Swatch.h"

#include <osg/TexGen>
#include <osg/TexGenNode>
#include <osg/TexMat>
#include <osg/Texture3D>
#include <osg/TextureRectangle>

namespace fixedFunctionTests::coordinates
{
using osg::TexGen;

/// Texels whose colour is their own coordinate. Filtering keeps that true but within half a texel of the edges.
ref_ptr<osg::Image> rampImage(int width, int height, int depth)
{
    std::vector<GLubyte> bytes;
    for (int r = 0; r < depth; ++r)
        for (int t = 0; t < height; ++t)
            for (int s = 0; s < width; ++s)
                bytes.insert(bytes.end(),
                             {level((s + 0.5f) / width), level((t + 0.5f) / height), level((r + 0.5f) / depth), 255});
    return imageOf(width, height, depth, GL_RGBA, bytes);
}

Vec3 reflection(const Vec3& position, const Vec3& normal)
{
    const Vec3 u = unit(position - eye);
    return u - normal * (2 * (normal * u));
}

/// Shows the final texture coordinate of a unit as a colour.
struct TextureCoordinateTest : test::CanvasTest
{
    TextureCoordinateTest() { useRamp(); }

    void useRamp()
    {
        const auto ramp = sampled(new osg::Texture3D(rampImage(16, 16, 16).get()), osg::Texture::LINEAR);
        swatch.state().setTextureAttributeAndModes(textureUnit, ramp.get());
    }

    ref_ptr<TexGen> generate(TexGen::Mode mode)
    {
        ref_ptr<TexGen> generator = new TexGen;
        generator->setMode(mode);
        generator->setPlane(TexGen::S, osg::Plane(0.1, 0, 0, 0.5));
        generator->setPlane(TexGen::T, osg::Plane(0.02, 0.05, 0, 0.4));
        generator->setPlane(TexGen::R, osg::Plane(0, 0, 0.1, 0.3));
        swatch.state().setTextureAttributeAndModes(textureUnit, generator.get());
        return generator;
    }

    static Vec3 planesAt(const Vec3& p)
    {
        return Vec3(0.1f * p.x() + 0.5f, 0.02f * p.x() + 0.05f * p.y() + 0.4f, 0.1f * p.z() + 0.3f);
    }

    /// For the modes that are not linear across the quad, and whose vectors run from -1 to 1.
    void generateOnSmallQuad(TexGen::Mode mode, const Vec3& normal)
    {
        swatch = Swatch(test::makeQuad(Vec4(1, 1, 1, 1), 0.25f, underPixel(x, y)));
        swatch.state().setMode(GL_LIGHTING, StateAttribute::OFF);
        swatch.setNormal(normal);
        swatch.setTexCoord(textureUnit, Vec4(0, 0, 0.25f, 1));
        useRamp();
        generate(mode);
        swatch.state().removeTextureMode(textureUnit, GL_TEXTURE_GEN_Q);
        if (mode == TexGen::SPHERE_MAP)
            swatch.state().removeTextureMode(textureUnit, GL_TEXTURE_GEN_R);
        else
            setMatrix(Matrix::scale(grey(0.4f)) * Matrix::translate(grey(0.5f)));
    }

    void setMatrix(const Matrix& matrix) { swatch.state().setTextureAttribute(textureUnit, new osg::TexMat(matrix)); }

    testing::AssertionResult shows(const Vec3& expected)
    {
        canvas.draw(swatch.root.get());
        return test::pixelIs(canvas, x, y, expected, 3);
    }

    static constexpr unsigned textureUnit = 2;
    static constexpr int x = 48, y = 20;
    Swatch swatch = unlitSwatch();
};
TEST_ON_ALL_PROFILES(TextureCoordinateTest);

TEST_P(TextureCoordinateTest, ArrayCoordinatesAreDividedByQ)
{
    swatch.setTexCoord(textureUnit, Vec4(0.4f, 1, 1.6f, 2));
    EXPECT_TRUE(shows(Vec3(0.2f, 0.5f, 0.8f)));
}

TEST_P(TextureCoordinateTest, MatrixTransformsTheDefaultCoordinateOfAMissingArray)
{
    setMatrix(Matrix::translate(0.3, 0.6, 0.9));
    EXPECT_TRUE(shows(Vec3(0.3f, 0.6f, 0.9f)));
}

TEST_P(TextureCoordinateTest, ObjectLinearIgnoresTransforms)
{
    swatch.transform->setMatrix(Matrix::translate(1, -1, 2));
    generate(TexGen::OBJECT_LINEAR);
    EXPECT_TRUE(shows(planesAt(underPixel(x, y) - Vec3(1, -1, 0))));
}

TEST_P(TextureCoordinateTest, QIsDividedOutForEachFragment)
{
    generate(TexGen::OBJECT_LINEAR)->setPlane(TexGen::Q, osg::Plane(0.2, 0, 0, 1));
    EXPECT_TRUE(shows(planesAt(underPixel(x, y)) / (0.2f * underPixel(x, y).x() + 1)));
}

TEST_P(TextureCoordinateTest, CoordinatesThatAreNotGeneratedComeFromTheArray)
{
    swatch.setTexCoord(textureUnit, Vec4(0.1f, 0.9f, 0.1f, 1));
    generate(TexGen::OBJECT_LINEAR);
    swatch.state().setTextureMode(textureUnit, GL_TEXTURE_GEN_T, StateAttribute::OFF);
    EXPECT_TRUE(shows(Vec3(planesAt(underPixel(x, y)).x(), 0.9f, 0.3f)));
}

TEST_P(TextureCoordinateTest, MatrixFollowsGeneration)
{
    const Matrix matrix = Matrix::rotate(osg::PI_2, osg::Z_AXIS) * Matrix::translate(1, 0, 0.2);
    generate(TexGen::OBJECT_LINEAR);
    setMatrix(matrix);
    EXPECT_TRUE(shows(planesAt(underPixel(x, y)) * matrix));
}

TEST_P(TextureCoordinateTest, EyeLinearPlanesStayInTheFrameOfTheirNode)
{
    const ref_ptr<TexGen> generator = generate(TexGen::EYE_LINEAR);
    swatch.state().removeTextureAttribute(textureUnit, generator.get());
    swatch.state().setAssociatedTextureModes(textureUnit, generator.get(), StateAttribute::ON);
    const ref_ptr<osg::TexGenNode> node = new osg::TexGenNode(generator.get());
    node->setTextureUnit(textureUnit);

    const Matrix frame = Matrix::scale(2, 1, 1) * Matrix::rotate(0.5, osg::Z_AXIS) * Matrix::translate(1, 0, -1);
    const ref_ptr<osg::MatrixTransform> holder = new osg::MatrixTransform(frame);
    holder->addChild(node.get());
    swatch.root->addChild(holder.get());
    swatch.transform->setMatrix(Matrix::translate(0.5, 0.5, 2));
    EXPECT_TRUE(shows(planesAt((underPixel(x, y) + Vec3(0, 0, 2)) * Matrix::inverse(frame))));
}

TEST_P(TextureCoordinateTest, NormalMapGivesTheEyeNormalWithoutNormalisingIt)
{
    generateOnSmallQuad(TexGen::NORMAL_MAP, Vec3(0.3f, -0.4f, 0.5f));
    EXPECT_TRUE(shows(Vec3(0.3f, -0.4f, 0.5f) * 0.4f + grey(0.5f)));
}

TEST_P(TextureCoordinateTest, ReflectionMapMirrorsTheLineOfSight)
{
    const Vec3 normal = unit(Vec3(0.3f, 0.4f, 1));
    generateOnSmallQuad(TexGen::REFLECTION_MAP, normal);
    EXPECT_TRUE(shows(reflection(underPixel(x, y), normal) * 0.4f + grey(0.5f)));
}

TEST_P(TextureCoordinateTest, SphereMapProjectsTheReflection)
{
    const Vec3 normal = unit(Vec3(-0.5f, 0.6f, 1));
    generateOnSmallQuad(TexGen::SPHERE_MAP, normal);
    const Vec3 r = reflection(underPixel(x, y), normal);
    const float m = 2 * (r + osg::Z_AXIS).length();
    EXPECT_TRUE(shows(Vec3(r.x() / m + 0.5f, r.y() / m + 0.5f, 0.25f)));
}

TEST_P(TextureCoordinateTest, RectangleTexturesTakeTexelsUnlessTheMatrixScalesByTheirSize)
{
    swatch = unlitSwatch();
    const auto ramp = sampled(new osg::TextureRectangle(rampImage(20, 10, 1).get()), osg::Texture::LINEAR);
    swatch.state().setTextureAttributeAndModes(textureUnit, ramp.get());
    swatch.setTexCoord(textureUnit, Vec4(5, 8, 0, 1));
    EXPECT_TRUE(shows(Vec3(0.25f, 0.8f, 0.5f)));

    // The size scales the coordinate before the matrix does, so the translation is in texels.
    const ref_ptr<osg::TexMat> matrix = new osg::TexMat(Matrix::translate(2, 0, 0));
    matrix->setScaleByTextureRectangleSize(true);
    swatch.state().setTextureAttribute(textureUnit, matrix.get());
    swatch.setTexCoord(textureUnit, Vec4(0.6f, 0.3f, 0, 1));
    EXPECT_TRUE(shows(Vec3(0.7f, 0.3f, 0.5f)));
}
} // namespace fixedFunctionTests::coordinates
