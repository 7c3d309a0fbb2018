// A Chinese shop's reviews in Element Plus: lazy images with a preview list, and pagination that changes no address.
import { defineSite, inGroupsOf } from "../../kit/index.ts";
import { artworkFile, avatar } from "../../kit/pictures/artwork.ts";

export default defineSite({
  async build(site) {
    const reviews = inGroupsOf(3, site.photos(18)).map((photos, n) => ({
      id: n,
      nickname: `买家${n + 1}`,
      headImg: site.decoration(`${site.otherOrigin}/user/${n}.png`, artworkFile(avatar(n * 55))),
      pics: photos.map((photo) => {
        const url = photo.full(`${site.otherOrigin}/comment/${photo.id}.jpg`);
        photo.cropped(200, 200, `${url}?x-oss-process=image/resize,m_fill,w_200,h_200`);
        return url;
      }),
    }));
    inGroupsOf(2, reviews).forEach((list, n) =>
      site.json(`/api/comment/list?pageNum=${n + 1}`, { code: 0, data: { list, total: reviews.length } }),
    );
    const template = `
      <div v-for="review in list" :key="review.id" style="margin-bottom: 24px">
        <p><el-avatar :src="review.headImg" /> {{ review.nickname }}：质量很好，物流很快。</p>
        <el-image v-for="(pic, n) in review.pics" :key="pic" lazy fit="cover" style="width: 140px; height: 140px; margin-right: 8px"
          :src="pic + '?x-oss-process=image/resize,m_fill,w_200,h_200'" :preview-src-list="review.pics" :initial-index="n" />
        <el-button @click="like(review)">点赞</el-button>
      </div>
      <el-pagination layout="prev, pager, next" :page-size="2" :total="total" @current-change="load" />`;
    const head = await site.bundle(`
      import { createApp } from "vue";
      import { ElAvatar, ElButton, ElImage, ElPagination } from "element-plus";
      import "element-plus/dist/index.css";
      createApp({
        components: { ElAvatar, ElButton, ElImage, ElPagination },
        template: ${JSON.stringify(template)},
        data: () => ({ list: [], total: 0 }),
        methods: {
          async load(page) { Object.assign(this.$data, (await (await fetch("/api/comment/list?pageNum=" + page)).json()).data); },
          like: (review) => fetch("/api/comment/like?id=" + review.id, { method: "POST" }),
        },
        mounted() { this.load(1); },
      }).mount("#app");`);
    site.page("/", '<div id="app"></div>', { title: "买家秀", head });
  },
  async tour(visitor) {
    for (const page of [1, 2, 3]) {
      if (page > 1) await visitor.click(".btn-next");
      for (const first of [0, 3]) await visitor.stepThrough(`.el-image >> nth=${first}`, ".el-image-viewer__img", 2);
    }
  },
});
