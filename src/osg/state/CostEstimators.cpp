// The estimators for each kind of object. Times are in seconds.

#include <osg/GraphicsCostEstimator>

#include <osg/Geometry>
#include <osg/Program>
#include <osg/Texture2D>
#include <osg/Timer>

#include <algorithm>
#include <limits>

namespace osg
{
namespace
{
// For a mid-range desktop GPU.
const ClampedLinearCostFunction1D typicalUploadCost(1e-5, 1e-9, 256);
const ClampedLinearCostFunction1D typicalStateChangeCost(1e-6);

/// The best of a few tries, since the first pays for warming up and any may be interrupted.
template<class Work> double secondsToFinish(Work work)
{
    double best = std::numeric_limits<double>::max();
    for (int attempt = 0; attempt < 3; ++attempt)
    {
        glFinish();
        const ElapsedTime stopwatch;
        work();
        glFinish();
        best = std::min(best, stopwatch.elapsedTime());
    }
    return best;
}

/// The line through the times for a small and a large square of four-byte elements.
template<class Upload> ClampedLinearCostFunction1D measureUploads(Upload upload)
{
    constexpr int smallSide = 8, largeSide = 512;
    constexpr unsigned smallBytes = 4 * smallSide * smallSide, largeBytes = 4 * largeSide * largeSide;
    std::vector<unsigned char> bytes(largeBytes);
    const double small = secondsToFinish([&] { upload(smallSide, bytes.data()); });
    const double large = secondsToFinish([&] { upload(largeSide, bytes.data()); });
    return {small, std::max(large - small, 0.0) / (largeBytes - smallBytes), smallBytes};
}
} // namespace

GeometryCostEstimator::GeometryCostEstimator() { setDefaults(); }

void GeometryCostEstimator::setDefaults()
{
    _arrayCompileCost = _primtiveSetCompileCost = typicalUploadCost;
    _arrayDrawCost = typicalStateChangeCost;
    _primtiveSetDrawCost.set(1e-6, 1e-9, 256);
}

void GeometryCostEstimator::calibrate(RenderInfo& renderInfo)
{
    State& state = *renderInfo.getState();
    state.initializeExtensionProcs();
    state.unbindVertexBufferObject();
    const GLExtensions& gl = *state.get<GLExtensions>();
    _arrayCompileCost = _primtiveSetCompileCost = measureUploads([&](GLsizeiptr side, const unsigned char* bytes) {
        GLuint buffer = 0;
        gl.glGenBuffers(1, &buffer);
        gl.glBindBuffer(GL_ARRAY_BUFFER, buffer);
        gl.glBufferData(GL_ARRAY_BUFFER, 4 * side * side, bytes, GL_STATIC_DRAW);
        gl.glDeleteBuffers(1, &buffer);
    });
}

CostPair GeometryCostEstimator::estimateCompileCost(const Geometry* geometry) const
{
    Geometry::ArrayList arrays;
    geometry->getArrayList(arrays);
    double seconds = 0;
    for (const ref_ptr<Array>& array : arrays) seconds += _arrayCompileCost(array->getTotalDataSize());
    for (const ref_ptr<PrimitiveSet>& set : geometry->getPrimitiveSetList())
        seconds += _primtiveSetCompileCost(set->getTotalDataSize());
    return {seconds, 0};
}

CostPair GeometryCostEstimator::estimateDrawCost(const Geometry* geometry) const
{
    CostPair cost;
    for (const ref_ptr<PrimitiveSet>& set : geometry->getPrimitiveSetList())
    {
        cost.first += _arrayDrawCost(set->getNumIndices());
        cost.second += _primtiveSetDrawCost(set->getNumIndices());
    }
    return cost;
}

TextureCostEstimator::TextureCostEstimator() { setDefaults(); }

void TextureCostEstimator::setDefaults()
{
    _compileCost = typicalUploadCost;
    _drawCost = typicalStateChangeCost;
}

void TextureCostEstimator::calibrate(RenderInfo& renderInfo)
{
    renderInfo.getState()->initializeExtensionProcs();
    _compileCost = measureUploads([&](int side, unsigned char* bytes) {
        const ref_ptr<Image> image = new Image;
        image->setImage(side, side, 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, bytes, Image::NO_DELETE);
        ref_ptr<Texture2D>(new Texture2D(image.get()))->compileGLObjects(*renderInfo.getState());
    });
}

CostPair TextureCostEstimator::estimateCompileCost(const Texture* texture) const
{
    double seconds = 0;
    for (unsigned i = 0; i < texture->getNumImages(); ++i)
        if (const Image* image = texture->getImage(i)) seconds += _compileCost(image->getTotalDataSize());
    return {seconds, 0};
}

CostPair TextureCostEstimator::estimateDrawCost(const Texture*) const { return {_drawCost(0), 0}; }

ProgramCostEstimator::ProgramCostEstimator() { setDefaults(); }

void ProgramCostEstimator::setDefaults()
{
    _shaderCompileCost.set(2e-3, 2e-7, 1000);
    _linkCost.set(3e-3, 0, 0);
    _drawCost = typicalStateChangeCost;
}

void ProgramCostEstimator::calibrate(RenderInfo& renderInfo)
{
    renderInfo.getState()->initializeExtensionProcs();
    const double seconds = secondsToFinish([&] {
        const ref_ptr<Program> program = new Program;
        program->addShader(new Shader(Shader::VERTEX, "void main() { gl_Position = vec4(0.0); }"));
        program->addShader(new Shader(Shader::FRAGMENT, "void main() { gl_FragColor = vec4(1.0); }"));
        program->compileGLObjects(*renderInfo.getState());
    });
    // Drivers put off much of the compiling until they link, so only the sum can be measured.
    _shaderCompileCost._cost0 = _linkCost._cost0 = seconds / 3;
}

CostPair ProgramCostEstimator::estimateCompileCost(const Program* program) const
{
    if (program->isFixedFunction()) return {};
    double seconds = _linkCost(program->getNumShaders());
    for (unsigned i = 0; i < program->getNumShaders(); ++i)
        seconds += _shaderCompileCost(program->getShader(i)->getShaderSource().size());
    return {seconds, 0};
}

CostPair ProgramCostEstimator::estimateDrawCost(const Program*) const { return {_drawCost(0), 0}; }
} // namespace osg
