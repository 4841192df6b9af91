#include "Analysis/StatusFamily.h"

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

static constexpr StatusFamily Families[] = {
    {"runtime", "cudaError_t", "cudaError", "cudaSuccess", "cudaError", "cuda",
     "cudaGetErrorName", "CUDA", "cuda_runtime.h"},
    {"driver", "CUresult", "cudaError_enum", "CUDA_SUCCESS", "CUDA_ERROR_",
     "cu", "cuGetErrorName", "CU", "cuda.h"},
    {"cublas", "cublasStatus_t", "cublasStatus", "CUBLAS_STATUS_SUCCESS",
     "CUBLAS_STATUS_", "cublas", "cublasGetStatusName", "CUBLAS",
     "cublas_v2.h"},
    {"cusparse", "cusparseStatus_t", "", "CUSPARSE_STATUS_SUCCESS",
     "CUSPARSE_STATUS_", "cusparse", "cusparseGetErrorName", "CUSPARSE",
     "cusparse.h"},
    {"cusolver", "cusolverStatus_t", "", "CUSOLVER_STATUS_SUCCESS",
     "CUSOLVER_STATUS_", "cusolver", "", "CUSOLVER", "cusolverDn.h"},
    {"cudnn", "cudnnStatus_t", "", "CUDNN_STATUS_SUCCESS", "CUDNN_STATUS_",
     "cudnn", "cudnnGetErrorString", "CUDNN", "cudnn.h"},
    {"cufft", "cufftResult", "cufftResult_t", "CUFFT_SUCCESS", "", "cufft", "",
     "CUFFT", "cufft.h"},
    {"curand", "curandStatus_t", "curandStatus", "CURAND_STATUS_SUCCESS",
     "CURAND_STATUS_", "curand", "", "CURAND", "curand.h"},
    {"nccl", "ncclResult_t", "", "ncclSuccess", "", "nccl",
     "ncclGetErrorString", "NCCL", "nccl.h"},
    {"nvrtc", "nvrtcResult", "", "NVRTC_SUCCESS", "NVRTC_ERROR_", "nvrtc",
     "nvrtcGetErrorString", "NVRTC", "nvrtc.h"},
    {"nvjitlink", "nvJitLinkResult", "", "NVJITLINK_SUCCESS",
     "NVJITLINK_ERROR_", "nvJitLink", "", "NVJITLINK", "nvJitLink.h"},
    {"occupancy", "cudaOccError", "cudaOccError_enum", "CUDA_OCC_SUCCESS",
     "CUDA_OCC_ERROR_", "", "", "CUDA_OCC", "cuda_occupancy.h"},
    {"extra", "int", "", "", "", "", "", "STATUS", ""},
};

FamilySet StatusFamily::bit() const { return 1U << (this - Families); }

ArrayRef<StatusFamily> statusFamilies() {
  return ArrayRef(Families).drop_back();
}
const StatusFamily &runtimeFamily() { return Families[0]; }
const StatusFamily &driverFamily() { return Families[1]; }
const StatusFamily &extraFamily() { return ArrayRef(Families).back(); }

const StatusFamily *familyOfTypeName(StringRef Name,
                                     ArrayRef<std::string> Extra) {
  if (Name.empty())
    return nullptr;
  for (const StatusFamily &Family : statusFamilies())
    if (Name == Family.Type || Name == Family.Tag)
      return &Family;
  for (const StringRef Type : Extra)
    if (Type.substr(Type.rfind(':') + 1) == Name)
      return &extraFamily();
  return nullptr;
}

const StatusFamily *familyOfType(QualType Type, ArrayRef<std::string> Extra) {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();
  if (const TagDecl *Tag = Type->getAsTagDecl()) {
    const NamedDecl *Named = Tag->getTypedefNameForAnonDecl();
    if (!Named)
      Named = Tag;
    if (Named->getIdentifier())
      if (const StatusFamily *Family =
              familyOfTypeName(Named->getName(), Extra))
        return Family;
  }
  if (Extra.empty())
    return nullptr;
  while (const auto *Alias = Type->getAs<TypedefType>()) {
    if (const StatusFamily *Family =
            familyOfTypeName(Alias->getDecl()->getName(), Extra))
      return Family;
    Type = Alias->desugar();
  }
  return nullptr;
}

static bool startsWordAfter(StringRef Name, StringRef Prefix) {
  return !Prefix.empty() && Name.consume_front(Prefix) && !Name.empty() &&
         llvm::isUpper(Name.front());
}

const StatusFamily *familyOfConstant(StringRef Name) {
  for (const StatusFamily &Family : statusFamilies())
    if (Name == Family.Success || startsWordAfter(Name, Family.FailurePrefix))
      return &Family;
  return nullptr;
}

const StatusFamily *familyOfCallName(StringRef Name) {
  if (!Name.starts_with("cu") && !Name.starts_with("n"))
    return nullptr;
  for (const StatusFamily &Family : statusFamilies())
    if (startsWordAfter(Name, Family.CallPrefix))
      return &Family;
  return nullptr;
}

} // namespace cudatidy
