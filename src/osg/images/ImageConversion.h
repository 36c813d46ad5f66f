#pragma once

#include <osg/Image>

namespace osg::pixels
{
/// One level of an image, or a part of one. It owns nothing.
struct View
{
    const unsigned char* data = nullptr;
    int width = 0, height = 0, depth = 0;
    GLenum format = 0, type = 0;
    int packing = 1;
    int rowLength = 0; ///< 0 means the width

    OSG_EXPORT static View of(const Image& image, unsigned level = 0);

    /// For uncompressed pixels.
    std::size_t rowStep() const;
    std::size_t sliceStep() const;
    const unsigned char* row(int y, int z = 0) const { return data + z * sliceStep() + y * rowStep(); }
};

/// The levels from the first on that lie within the image's memory and have a place in a mipmap chain.
unsigned countUsableLevels(const Image& image);

/// Box-filters to another size. The box wraps around at the edges, as it does in stock OpenSceneGraph.
/// Null for compressed or unknown formats, and for sizes that an Image cannot have.
ref_ptr<Image> resample(const View& source, int width, int height, int depth, GLenum type, int packing = 1);

/// Converts through RGBA as OpenGL does, and decodes DXT and RGTC. Null for other compressed or unknown formats.
OSG_EXPORT ref_ptr<Image> convert(const View& source, GLenum format, GLenum type);
} // namespace osg::pixels
