import { importWithoutPaths, staleImport, unreadFile } from "./preview/file-rules.ts";
import { clockInMilliseconds, inputLeftOn, unseenInput } from "./preview/input-rules.ts";
import {
  fatalTemplate,
  redefinedKeyframes,
  riskyClassName,
  riskyEscape,
  riskyNumber,
  unreportedMistake,
} from "./preview/real-host-rules.ts";
import type { PreviewRule, StudioRule } from "./preview/rule.ts";
import {
  classNeverLoaded,
  lateNative,
  missingTranslation,
  unansweredCall,
  undeclaredAtlas,
} from "./preview/story-rules.ts";
import { noHello, notUtf8, refusedRequest, unknownVersion } from "./preview/wire-rules.ts";

export const STUDIO_RULES: readonly StudioRule[] = [noHello, unreadFile];

export const HOST_RULES: readonly PreviewRule[] = [
  unknownVersion,
  refusedRequest,
  notUtf8,
  lateNative,
  classNeverLoaded,
  unansweredCall,
  missingTranslation,
  undeclaredAtlas,
  importWithoutPaths,
  unseenInput,
  inputLeftOn,
  clockInMilliseconds,
  riskyEscape,
  riskyNumber,
  riskyClassName,
  redefinedKeyframes,
  staleImport,
  fatalTemplate,
  unreportedMistake,
];

export const PREVIEW_RULES = [...STUDIO_RULES, ...HOST_RULES];
